package io.taintwise.kube.replicas;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.engine.Decision;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.value.Times;
import io.taintwise.kube.ApiServer;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.service.Log;
import io.taintwise.service.Service;
import io.taintwise.service.reload.Reloader;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.state.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this replica in step with the {@link SharedState} on the Lease. The leader writes there
 * what it remembers, such as evictions counted against caps. Any replica that runs the accepted
 * rule and policy files may record new files as accepted, once they have passed its reload gates.
 */
public final class SharedStateSync {
  /** How long after the last renewal a leader's first-seen times are still believed. */
  private static final Duration RECENT = Duration.ofMinutes(5);

  /** A reload that another replica finishes first is no reason to give up the Lease. */
  private static final Duration TIME_TO_FOLLOW = Duration.ofSeconds(10);

  private final Lease lease;
  private final LeaderElection election;
  private final Fleet fleet;
  private final Reloader reloader;
  private final LeaderHandover memory;
  private final LostGuards guards;

  /**
   * The accepted files that this replica ran last. Its gates have judged any later ones against
   * these.
   */
  private String judgedAgainst;

  private long forcedHere;
  private long forcedAnywhere = -1;
  private volatile String accepted = "";
  private volatile long agreedAt = System.nanoTime();
  private volatile long termInStep = -1;
  private volatile String obstacle = "";
  private String reported = "";
  private String judgedAlone = "";

  /** Make it before the service starts, while that still runs its last good rules. */
  public SharedStateSync(ApiServer server, Lease lease, LeaderElection election, Service service) {
    this.lease = lease;
    this.election = election;
    fleet = service.fleet();
    reloader = service.reloader();
    memory = new LeaderHandover(fleet);
    guards = new LostGuards(server, service);
    judgedAgainst = ownFiles();
    reloader.askBeforeForcing(this::objectionToForcing);
    try {
      JsonNode current = lease.read();
      SharedState shared = SharedState.on(current);
      if (shared != null) {
        adopt(shared, current);
        if (shared.files().equals(ownFiles())
            && !shared.revision().equals(SharedState.revisionOf(fleet.rules()))
            && service.isNew()) {
          // The same files under another release are an upgrade, even for a new store.
          fleet.write(
              transaction ->
                  transaction.remember(Remembered.DecidedBy.class::isInstance, List.of()));
        }
      }
    } catch (Refusal unreadable) {
      obstacle = String.valueOf(unreadable.getMessage());
    }
  }

  /** Whoever forces past a lost guard may not know of an edit that waits on the disk. */
  private String objectionToForcing(String files) {
    return guards.lost().isEmpty() || files.equals(accepted)
        ? ""
        : "force would both go on without "
            + String.join(", ", guards.lost())
            + " and let in files that are not the accepted ones; first bring back either";
  }

  private String ownFiles() {
    return fleet.rules().sources().digest();
  }

  /**
   * Why this replica's decisions do not count: it runs other files than the replicas have accepted,
   * or a guard was lost. Empty when they count.
   */
  public String disagreement() {
    return runsAcceptedFiles()
        ? guards.trouble()
        : "the replicas have accepted other rule and policy files than this one runs; give it the same files, or have its own accepted by POST /v1/rules/reload?force=true";
  }

  private boolean runsAcceptedFiles() {
    return accepted.isEmpty() || accepted.equals(ownFiles());
  }

  /** Why the shared state cannot be read or written; empty when it can. */
  public String obstacle() {
    return obstacle;
  }

  /**
   * Whether this replica may hold the Lease: it runs the accepted files, or it leads and still has
   * a moment to load them.
   */
  public boolean mayLead() {
    return runsAcceptedFiles()
        || (election.isLeading() && System.nanoTime() - agreedAt < TIME_TO_FOLLOW.toNanos());
  }

  /**
   * Whether this replica may taint and evict: it is in step in this term as leader, runs the
   * accepted files, and has lost no guard.
   */
  public boolean mayWrite() {
    return termInStep == election.term() && runsAcceptedFiles() && guards.areAllThere();
  }

  /**
   * Tells the other replicas, before an eviction happens, that it counts against the caps. Returns
   * whether it may go ahead.
   */
  public synchronized boolean announce(Decision eviction) {
    if (memory.noteBegun(eviction)) {
      exchange();
    }
    return mayWrite();
  }

  /**
   * Reads and updates the shared state, and loads the files that another replica has accepted. Call
   * it about twice a second, from one thread.
   */
  public void syncWithReplicas() {
    if (lease.isThrottled()) {
      return;
    }
    exchange();
    if (runsAcceptedFiles()) {
      agreedAt = System.nanoTime();
    } else {
      reloader.follow(accepted);
      judgeAlone();
    }
    String trouble =
        disagreement().isEmpty() && election.obstacle().isEmpty() ? obstacle : disagreement();
    if (!trouble.equals(reported)) {
      if (trouble.isEmpty()) {
        Log.info("this replica is in step with the others again");
      } else {
        Log.warn("nothing is written: " + trouble);
      }
    }
    reported = trouble;
  }

  /** With no replica left to compare with, every eviction that the files decide counts as new. */
  private void judgeAlone() {
    String against = accepted;
    String question = against + ownFiles();
    if (election.isVacant() && !runsAcceptedFiles() && !question.equals(judgedAlone)) {
      judgedAlone = question;
      if (reloader.passesWithNoBaseline()) {
        synchronized (this) {
          judgedAgainst = against;
        }
      }
    }
  }

  private synchronized void exchange() {
    long term = election.term();
    long forced = reloader.forced();

    try {
      // The fleet may be busy, and the election must not wait for that behind the Lease's lock.
      JsonNode current = lease.read();
      SharedState shared = SharedState.on(current);
      if (shared != null) {
        adopt(shared, current);
      }
      if (forced != forcedHere) {
        guards.writeOff();
      }
      guards.look();
      boolean leading = election.isHolder(current);
      SharedState next = next(shared, leading, forced != forcedHere);
      boolean inStep = next == null || next.equals(shared) || replace(shared, next, leading);
      if (inStep && next != null) {
        accepted = next.files();
        forcedAnywhere = next.forced();
        judgedAgainst = accepted.equals(ownFiles()) ? accepted : judgedAgainst;
        memory.noteShared(next.memory());
      }
      forcedHere = inStep ? forced : forcedHere;
      termInStep = inStep && leading ? term : -1;
      obstacle = "";
    } catch (Refusal failed) {
      termInStep = -1;
      obstacle = failed.why() == Refusal.Cause.RULES ? "" : String.valueOf(failed.getMessage());
    }
  }

  private boolean replace(@Nullable SharedState shared, SharedState next, boolean asLeader) {
    ObjectNode patch = next.asPatch();
    return lease.update(
        current ->
            Objects.equals(SharedState.on(current), shared)
                    && (!asLeader || election.isHolder(current))
                ? Optional.of(patch)
                : Optional.empty());
  }

  private void adopt(SharedState shared, JsonNode current) {
    accepted = shared.files();
    if (forcedAnywhere >= 0 && shared.forced() != forcedAnywhere) {
      guards.writeOff();
      fleet.write(Transaction::releaseWithheld);
    }
    forcedAnywhere = shared.forced();
    guards.adopt(shared);
    String renewed = current.at("/spec/renewTime").asText();
    memory.adopt(
        shared, !renewed.isEmpty() && Times.instant(renewed).plus(RECENT).isAfter(Instant.now()));
  }

  /** What the state should be; null while there is none and this replica does not lead. */
  private @Nullable SharedState next(
      @Nullable SharedState shared, boolean leading, boolean forced) {
    RuleSet rules = fleet.rules();
    String own = rules.sources().digest();
    String revision = SharedState.revisionOf(rules);
    if (shared == null) {
      return leading
          ? new SharedState(own, revision, 0, guards.known(), guards.lost(), memory.gather())
          : null;
    }
    if (!forced && !own.equals(shared.files()) && !judgedAgainst.equals(shared.files())) {
      return shared;
    }
    List<String> entries = leading ? memory.gather() : new ArrayList<>(shared.memory());
    if (forced && !leading) {
      entries.removeIf(each -> SharedState.entry(each) instanceof Remembered.Withheld);
    }
    return new SharedState(
        own,
        leading || !own.equals(shared.files()) ? revision : shared.revision(),
        shared.forced() + (forced ? 1 : 0),
        leading || forced ? guards.known() : shared.guards(),
        leading || forced ? guards.lost() : shared.lostGuards(),
        entries);
  }
}
