package io.taintwise.service.state;

import static java.util.stream.Collectors.toMap;

import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.MemoryMode;
import io.taintwise.engine.Snapshot;
import io.taintwise.engine.drools.RuleError;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.service.Log;
import io.taintwise.service.store.Event;
import io.taintwise.service.store.History;
import io.taintwise.service.store.LostWrites;
import io.taintwise.service.store.Store;
import io.taintwise.simulation.FleetUpdate;
import io.taintwise.simulation.Simulation;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The facts held, and the session that makes the real decisions about them. Every change is stored
 * before anyone can see it, or is undone. While the rules fail there are no decisions, but writes
 * go on. One lock orders all access, so long work belongs in {@link Questions}.
 *
 * <p>A write waits for its turn at a shared store before it takes that lock. A read never waits for
 * a turn.
 */
public final class Fleet implements AutoCloseable {
  /**
   * A copy of the fleet under these rules, and the changes that follow it.
   *
   * @param failing the rules decide nothing about it
   * @param errors where the rules throw, while they decide the rest
   * @param evictedBefore what the last good decisions evicted, and only a failing rule now stops
   */
  public record Fork(
      Snapshot snapshot,
      RuleSet rules,
      ChangeFeed changes,
      boolean failing,
      Set<RuleError> errors,
      Set<DecisionKey> evictedBefore) {}

  private static final int MOST_PAUSES_OF_A_READ = 100;
  private static final long PAUSE_MILLIS = 20;

  private final Store store;
  private final InstantSource clock;
  private final Journal journal;
  private final UpgradeCheck upgrade;
  private final OtherReplicas others;
  private final RuleTrouble trouble = new RuleTrouble();
  private final Set<ChangeFeed> feeds = ConcurrentHashMap.newKeySet();

  /** After a failure it is closed, and only holds the objects and the memory. */
  private volatile Evaluation evaluation;

  private boolean started;
  private boolean closed;

  /** The last decision was made out of turn, so nothing of it is stored. */
  private boolean deferred;

  private volatile boolean lostWrites;
  private Instant othersTime = Instant.MIN;
  private Instant now = Instant.MIN;
  private LongConsumer timer = nanos -> {};
  private final AtomicLong version = new AtomicLong();
  private volatile @Nullable Instant factsUpdated;

  /**
   * Takes over an evaluation that has not decided yet, and decides nothing before {@link #start}.
   * If an upgrade adds more than {@code mostNewEvictions}, they are held.
   */
  public Fleet(
      Store store,
      OtherReplicas others,
      Evaluation evaluation,
      long mostNewEvictions,
      InstantSource clock) {
    this.others = others;
    this.store = store;
    this.clock = clock;
    this.evaluation = evaluation;
    journal = new Journal(store, evaluation.mode());
    upgrade = new UpgradeCheck(store, mostNewEvictions);
    evaluation.holdFaults();
    store.history().keepLastSent(evaluation.options().maxFactAge() != null);
    evaluation.memory().accept();
  }

  /** Call it once the facts are complete. */
  public void start() {
    inTurn(
        () -> {
          started = true;
          advanceToNow();
        });
    keepHistory();
  }

  /**
   * Begins the history if need be, and drops some of what is past its limits. Returns whether there
   * may be more.
   */
  public boolean keepHistory() {
    return isStarted() && inTurnAndGet(this::maintainHistory);
  }

  private synchronized boolean isStarted() {
    return started;
  }

  private boolean maintainHistory() {
    History history = store.history();
    boolean live = evaluation.mode() == MemoryMode.LIVE;
    return (history.needsRestart(live)
            ? Optional.<Runnable>of(() -> history.restart(live))
            : history.nextTrimTask(present()))
        .map(work -> journal.maintain(work, present(), rules().revision()))
        .orElse(false);
  }

  /** Moves on to the present, and returns it. */
  public synchronized Instant now() {
    refresh();
    return present();
  }

  public RunOptions options() {
    return evaluation.options();
  }

  public MemoryMode mode() {
    return evaluation.mode();
  }

  /** An entry of the memory, which can be read even while the rules fail. */
  public synchronized <T extends Remembered> @Nullable T remembered(Class<T> type, String key) {
    return evaluation.memory().get(type, key);
  }

  public RuleSet rules() {
    return evaluation.rules();
  }

  public Store store() {
    return store;
  }

  /** What the rules fail on, if anything. Can be read while the fleet is busy. */
  public RuleTrouble trouble() {
    return trouble;
  }

  /** Whether the freeze of {@link LostWrites} stands. Can be read while the fleet is busy. */
  public boolean hasLostWrites() {
    return lostWrites;
  }

  /** Reports how long each evaluation took, in nanoseconds. */
  public synchronized void reportTimingsTo(LongConsumer nanos) {
    timer = nanos;
  }

  /** Grows with every change of the facts, the rules or the decisions. */
  public long version() {
    return version.get();
  }

  /** When facts were last sent or changed; null if not since the start. */
  public @Nullable Instant factsUpdated() {
    return factsUpdated;
  }

  /** Facts that arrive unchanged are fresh all the same. */
  synchronized void noteFactsSent() {
    factsUpdated = present();
  }

  /** Reads the decisions as they are now. The reader must change nothing. */
  public synchronized <T> T read(Function<Evaluation, T> reader) {
    if (!started) {
      throw new Refusal(Refusal.Cause.UNAVAILABLE, "the facts are still loading");
    }
    refresh();
    awaitStoring();
    Refusal failed = trouble.failure();
    if (failed != null) {
      throw failed;
    }
    if (store.isShared() && !evaluation.memory().unsaved().isEmpty()) {
      // Another replica could give the same place under a cap to someone else.
      throw store
          .trouble()
          .orElseGet(
              () -> new Refusal(Refusal.Cause.UNAVAILABLE, "the decisions are not stored yet"));
    }
    return reader.apply(evaluation);
  }

  /** Whoever has the turn is about to store the same decisions, unless it hangs. */
  private synchronized void awaitStoring() {
    try {
      for (int pauses = 0;
          deferred && !evaluation.memory().unsaved().isEmpty() && pauses < MOST_PAUSES_OF_A_READ;
          pauses++) {
        wait(PAUSE_MILLIS);
        refresh();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Reads the objects, which is possible even while the rules fail. */
  public synchronized <T> T readObjects(Function<Map<Ref, ManifestObject>, T> reader) {
    followOthers();
    return reader.apply(evaluation.objects());
  }

  /** What whoever has just written these objects should know. */
  public synchronized List<Warning> warningsAbout(Set<Ref> refs) {
    Refusal failed = trouble.failure();
    if (failed != null) {
      return List.of(
          WarningCode.RULE_FAILED.aboutInput(
              "this is stored, but there are no decisions while the rules fail: "
                  + failed.problems().get(0)));
    }
    return evaluation.warningsAbout(refs);
  }

  /** Copies the fleet, with a feed of the changes that follow. The caller closes that feed. */
  public synchronized Fork fork() {
    refresh();
    ChangeFeed feed = new ChangeFeed(feeds, now);
    feeds.add(feed);
    boolean failing = trouble.failure() != null;
    Set<DecisionKey> evictedBefore = new HashSet<>(trouble.evictedBeforeFaults());
    if (failing) {
      evictedBefore.addAll(new AnnouncedDecisions(store).evictions());
    }
    return new Fork(
        evaluation.snapshot().at(now), rules(), feed, failing, trouble.errors(), evictedBefore);
  }

  /** Moves on to the present. */
  public synchronized void tick() {
    try {
      refresh();
      journal.noteSound();
    } catch (Refusal unreachable) {
      journal.complain(unreachable);
    }
  }

  /** Takes in what other replicas have committed, if the store is shared and can be reached. */
  public void followOthers() {
    if (store.isShared()) {
      tick();
    }
  }

  private void refresh() {
    if (closed) {
      return;
    }
    // Asking first keeps that connection from running idle.
    boolean outdated = store.mayHaveUnseenCommits() || present().isAfter(now);
    if ((outdated || deferred) && !store.exclusivelyIfFree(this::catchUpAndMoveOn) && outdated) {
      store.readWithoutWriteLock(this::catchUpAndMoveOn);
    }
  }

  private void catchUpAndMoveOn() {
    catchUp();
    advanceToNow();
  }

  private void inTurn(Runnable work) {
    inTurnAndGet(
        () -> {
          work.run();
          return now;
        });
  }

  /** Replicas take turns, and each first takes in what the others have done. */
  private <T> T inTurnAndGet(Supplier<T> work) {
    return store.exclusively(
        () -> {
          synchronized (this) {
            catchUp();
            return work.get();
          }
        });
  }

  private void catchUp() {
    try {
      store.catchUp(present(), rules().revision());
      others.take(evaluation).ifPresent(this::takeIn);
    } finally {
      trouble.noteSuperseded(others.superseded());
    }
  }

  @SuppressWarnings("ReferenceEquality") // Unchanged rules are the same instance.
  private void takeIn(OtherReplicas.News news) {
    FleetUpdate update = news.update();
    if (news.rules() != rules()) {
      evaluation.close();
      evaluation = evaluation.reopened(news.rules());
      journal.fallBehind();
      trouble.noteNewRules();
    }
    if (news.everything()) {
      journal.fallBehind();
    }
    update.objects().forEach(this::set);
    evaluation.recall(evaluation.memory().apply(update.memory()));
    evaluation.memory().markSaved();
    trouble.noteChanged(update.objects().keySet());
    factsUpdated = update.objects().isEmpty() ? factsUpdated : update.now();
    publish(update.objects().keySet());
    version.incrementAndGet();
    othersTime = update.now();
    advanceToNow();
  }

  private void set(Ref ref, Optional<ManifestObject> object) {
    object.ifPresentOrElse(evaluation::put, () -> evaluation.remove(ref));
  }

  private void advanceToNow() {
    List<Event> events = List.of();
    try {
      events = decide(present(), Set.of());
    } catch (RuntimeException | Error fault) {
      // No request is there to be refused.
      evaluation.close();
      evaluation.memory().rollBack();
      trouble.failed(
          new Refusal(Refusal.Cause.RULES, "the evaluation failed: " + fault), present(), Set.of());
    }
    publish(Set.of());
    deferred = !store.hasTurn();
    if (deferred) {
      journal.defer(events);
    } else {
      journal.commitIfPossible(evaluation, now, events);
    }
  }

  /** Applies a request whole, or not at all. */
  public <T> T writeAndGet(Function<Transaction, T> request) {
    return inTurnAndGet(() -> apply(request));
  }

  private <T> T apply(Function<Transaction, T> request) {
    Instant present = present();
    Transaction transaction = new Transaction(evaluation, store, present);
    T outcome;
    boolean deciding = false;
    try {
      outcome = request.apply(transaction);
      deciding = true;
      List<Event> events = new ArrayList<>(transaction.events());
      events.addAll(decide(present, transaction.replaced().keySet()));
      journal.commit(evaluation, now, transaction, events);
    } catch (RuntimeException | Error fault) {
      if (deciding || transaction.begun()) {
        undo(transaction, fault);
      }
      throw fault;
    }
    publish(transaction.replaced().keySet());
    version.incrementAndGet();
    return outcome;
  }

  public void write(Consumer<Transaction> request) {
    writeAndGet(
        transaction -> {
          request.accept(transaction);
          return transaction;
        });
  }

  /**
   * Makes a simulation under other rules the real session. {@code catchUp} brings it up to date
   * while nothing can be written. Returns the session that it replaces, for the caller to close.
   */
  public Evaluation switchTo(Simulation trial, Runnable catchUp, Event reloaded) {
    return inTurnAndGet(() -> takeOver(trial, catchUp, reloaded));
  }

  private Evaluation takeOver(Simulation trial, Runnable catchUp, Event reloaded) {
    advanceToNow();
    catchUp.run();
    trial.advanceTo(now);
    Evaluation old = evaluation;
    Evaluation next = trial.state();
    next.memory().markUnsaved(old.memory());
    next.memory().put(UpgradeCheck.markOf(next.rules()));
    journal.commitRevision(old.rules(), next, reloaded);
    next.memory().accept();
    evaluation = next;
    trouble.decided(next, List.of());
    version.incrementAndGet();
    return old;
  }

  /** Records events that change no fact. */
  public void log(Event... events) {
    try {
      inTurn(() -> journal.log(List.of(events), present(), rules().revision()));
    } catch (Refusal unreachable) {
      synchronized (this) {
        journal.postpone(List.of(events), unreachable);
      }
    }
  }

  /** If the rules fail, only the request's own changes to the memory are left. */
  private List<Event> decide(Instant present, Set<Ref> changed) {
    Instant before = now;
    now = present;
    if (!started || !trouble.isWorthTrying(now, changed)) {
      return List.of();
    }
    Map<Memory.Key, Optional<Remembered>> requested = evaluation.memory().changes();
    List<Evaluation.Change> changes;
    trouble.beginAttempt();
    try {
      if (evaluation.isClosed()) {
        journal.fallBehind();
        evaluation = evaluation.reopened(rules());
      }
      changes = evaluation.decide(now);
      if (upgrade.run(evaluation)) {
        journal.fallBehind();
      }
      evaluation.reserveReplacementCapacity();
    } catch (Refusal failing) {
      // A session that has failed may have lost matches, so it is never used again.
      evaluation.close();
      evaluation.memory().rollBack();
      evaluation.memory().apply(requested);
      trouble.failed(failing, present(), changed);
      return List.of();
    }
    timer.accept(trouble.attemptTime().toNanos());
    trouble.decided(evaluation, changes);
    version.addAndGet(changes.isEmpty() ? 0 : 1);
    return journal.eventsOf(evaluation, changes, before);
  }

  /** Makes the last decision final, and tells the feeds of it. */
  private void publish(Set<Ref> changed) {
    if (!feeds.isEmpty()) {
      FleetUpdate update =
          new FleetUpdate(
              changed.stream()
                  .collect(
                      toMap(ref -> ref, ref -> Optional.ofNullable(evaluation.objects().get(ref)))),
              evaluation.memory().changes(),
              now);
      feeds.forEach(feed -> feed.add(update));
    }
    evaluation.memory().accept();
    noteLostWrites();
  }

  private void noteLostWrites() {
    boolean frozen = evaluation.objects().containsKey(LostWrites.GUARD);
    if (frozen && !lostWrites) {
      Log.error(LostWrites.ADVICE, List.of());
    }
    lostWrites = frozen;
  }

  private void undo(Transaction transaction, Throwable fault) {
    if (!(fault instanceof Refusal)) {
      evaluation.close();
    }
    transaction.replaced().forEach(this::set);
    evaluation.recall(evaluation.memory().rollBack());
    journal.fallBehind();
    trouble.noteChanged(transaction.replaced().keySet());
    advanceToNow();
  }

  /** Whole seconds, as Kubernetes has them, and never backwards, on any replica. */
  private Instant present() {
    return Times.later(
        clock.instant().truncatedTo(ChronoUnit.SECONDS), Times.later(now, othersTime));
  }

  @Override
  public synchronized void close() {
    started = false;
    closed = true;
    evaluation.close();
    store.close();
  }
}
