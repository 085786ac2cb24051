package io.taintwise.kube.enforce;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiServer;
import io.taintwise.kube.watch.Watches;
import io.taintwise.problem.Refusal;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.service.Service;
import io.taintwise.service.state.Fleet;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;

/** Carries out what {@code --enforce} allows, while this replica leads and its facts are sound. */
public final class Enforcer {
  /**
   * What may be done.
   *
   * @param evictionPause the least time between two evictions
   * @param lease with no namespace, that of the credentials is used
   */
  public record Mandate(Set<EnforceMode> duties, Duration evictionPause, Ref lease) {}

  private static final Duration LOOK = Duration.ofMillis(50);
  private static final Duration LOOK_FOR_EVICTIONS = Duration.ofMillis(250);

  private final Mandate mandate;
  private final Fleet fleet;
  private final Watches mirror;
  private final LeaderElection leadership;
  private final ActionRecorder recorder;
  private final TaintWriter taints;
  private final EvictionWriter evicter;
  private long settledVersion = -1;

  public Enforcer(
      ApiServer server, Service service, Watches mirror, Mandate mandate, InstantSource clock) {
    this.mandate = mandate;
    this.mirror = mirror;
    fleet = service.fleet();
    Ref lease = mandate.lease();
    leadership =
        new LeaderElection(
            server,
            lease.namespace().isEmpty()
                ? new Ref(
                    lease.kind(),
                    requireNonNullElse(server.client().getNamespace(), "default"),
                    lease.name())
                : lease);
    PendingActions agenda = new PendingActions(mandate.duties(), mirror::watches);
    recorder = new ActionRecorder(server, fleet, clock);
    taints = new TaintWriter(server, fleet, agenda, recorder, clock);
    evicter = new EvictionWriter(server, service, agenda, recorder, clock);
  }

  public void start(BackgroundThreads background) {
    background.start(
        "leadership",
        () ->
            leadership.run(
                background,
                () -> mirror.unreadiness().isEmpty() && fleet.trouble().failure() == null));
    background.every(LOOK, "taints", () -> whileAllowed(() -> writeTaints(background)));
    background.every(LOOK_FOR_EVICTIONS, "evictions", () -> whileAllowed(() -> evict(background)));
  }

  public boolean isLeading() {
    return leadership.isLeading();
  }

  /** Why this replica cannot compete for the Lease; empty when it can. */
  public String obstacle() {
    return leadership.obstacle();
  }

  public Map<ActionRecorder.Tally, Long> counts() {
    return recorder.counts();
  }

  private boolean mayWrite() {
    return leadership.isLeading() && mirror.doubt().isEmpty() && fleet.trouble().failure() == null;
  }

  private void whileAllowed(Runnable work) {
    try {
      if (mayWrite()) {
        work.run();
      }
    } catch (Refusal refusal) {
      // The fleet has logged a failure of its rules, and mayWrite sees it from here on.
      if (fleet.trouble().failure() == null) {
        throw refusal;
      }
    }
  }

  private void writeTaints(BackgroundThreads background) {
    long version = fleet.version();
    if (version != settledVersion && !taints.writeAll(() -> mayWrite() && !background.isClosed())) {
      settledVersion = version;
    }
  }

  private void evict(BackgroundThreads background) {
    boolean going = true;
    while (going) {
      going =
          evicter.evictNext(this::mayWrite)
              && background.pause(mandate.evictionPause())
              && mayWrite();
    }
  }
}
