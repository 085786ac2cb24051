package io.taintwise.service.state;

import static java.util.stream.Collectors.toMap;

import io.taintwise.engine.Evaluation;
import io.taintwise.engine.MemoryMode;
import io.taintwise.engine.Snapshot;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.service.Log;
import io.taintwise.service.store.Event;
import io.taintwise.service.store.Store;
import io.taintwise.simulation.FleetUpdate;
import io.taintwise.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The facts held, and the session that makes the real decisions about them. Every change is decided
 * and stored before anyone can see it, or is undone. One lock orders all access, so long work
 * belongs in {@link Questions}.
 */
public final class Fleet implements AutoCloseable {
  /** A copy of the fleet under these rules, and the changes that follow it. */
  public record Fork(Snapshot snapshot, RuleSet rules, ChangeFeed changes) {}

  private static final Duration RETRY_AFTER_FAILURE = Duration.ofSeconds(5);

  private final Store store;
  private final InstantSource clock;
  private final Journal journal;
  private final Set<ChangeFeed> feeds = ConcurrentHashMap.newKeySet();
  private volatile Evaluation evaluation;
  private Instant now = Instant.MIN;

  /** Why there are no decisions, if the rules fail on the facts held. */
  private volatile @Nullable Refusal failure;

  private LongConsumer timer = nanos -> {};
  private long version;

  public Fleet(
      Store store,
      RuleSet rules,
      Collection<ManifestObject> objects,
      RunOptions options,
      MemoryMode mode,
      InstantSource clock) {
    this.store = store;
    this.clock = clock;
    journal = new Journal(store, mode);
    Memory memory = new Memory(store.memory());
    if (mode == MemoryMode.LIVE) {
      memory.forgetAllBut(Remembered.Spent.class);
    }
    evaluation = new Evaluation(rules, options, mode, memory, objects);
    tick();
  }

  public RuleSet rules() {
    return evaluation.rules();
  }

  public Store store() {
    return store;
  }

  public @Nullable Refusal failure() {
    return failure;
  }

  /** Reports how long each evaluation took, in nanoseconds. */
  public synchronized void timeWith(LongConsumer nanos) {
    timer = nanos;
  }

  /** Grows with every change of the facts, the rules or the decisions. */
  public synchronized long version() {
    return version;
  }

  /** Reads the decisions as they are now. The reader must change nothing. */
  public synchronized <T> T read(Function<Evaluation, T> reader) {
    tick();
    Refusal failed = failure;
    if (failed != null) {
      throw failed;
    }
    return reader.apply(evaluation);
  }

  /** Reads the objects, which is possible even while the rules fail. */
  public synchronized <T> T readObjects(Function<Map<Ref, ManifestObject>, T> reader) {
    return reader.apply(evaluation.objects());
  }

  /** The caller closes the fork's feed. */
  public synchronized Fork fork() {
    tick();
    ChangeFeed feed = new ChangeFeed(feeds, now);
    feeds.add(feed);
    return new Fork(evaluation.snapshot().at(now), rules(), feed);
  }

  /** Moves on to the present. */
  public synchronized void tick() {
    Instant present = present();
    if (!present.isAfter(now)
        || (failure != null && present.isBefore(now.plus(RETRY_AFTER_FAILURE)))) {
      return;
    }
    try {
      List<Event> events = decide(present);
      publish(Set.of());
      journal.commitIfPossible(evaluation, events);
    } catch (RuntimeException | OutOfMemoryError fault) {
      Refusal refusal =
          fault instanceof Refusal known
              ? known
              : new Refusal(Refusal.Cause.RULES, "the evaluation failed: " + fault);
      if (failure == null) {
        Log.error(
            "the rules fail on the facts held, so there are no decisions", refusal.problems());
      }
      failure = refusal;
      reopen(Map.of());
    }
  }

  /**
   * Applies a request whole, or not at all. {@code answer} sees the decisions that follow from it.
   */
  public synchronized <T, R> R write(
      Function<Transaction, T> request, BiFunction<T, Evaluation, R> answer) {
    Instant present = present();
    Transaction transaction = new Transaction(evaluation, store, present);
    boolean deciding = false;
    T outcome;
    try {
      outcome = request.apply(transaction);
      deciding = true;
      List<Event> events = new ArrayList<>(transaction.events());
      events.addAll(decide(present));
      journal.commit(evaluation, () -> transaction.writes().forEach(Runnable::run), events);
    } catch (RuntimeException | Error fault) {
      if (deciding || transaction.begun()) {
        undo(transaction);
      }
      throw fault;
    }
    publish(transaction.replaced().keySet());
    version++;
    return answer.apply(outcome, evaluation);
  }

  public void write(Consumer<Transaction> request) {
    write(
        transaction -> {
          request.accept(transaction);
          return transaction;
        },
        (done, decided) -> done);
  }

  /**
   * Makes a simulation under other rules the real session. {@code catchUp} brings it up to date
   * while nothing can be written. Returns the session that it replaces, for the caller to close.
   */
  public synchronized Evaluation switchTo(Simulation trial, Runnable catchUp, Event reloaded) {
    tick();
    catchUp.run();
    trial.advanceTo(now);
    Evaluation next = trial.state();
    next.memory().markUnsaved(evaluation.memory().unsaved());
    journal.commitRevision(next, reloaded);
    next.memory().accept();
    Evaluation old = evaluation;
    evaluation = next;
    failure = null;
    version++;
    return old;
  }

  /** Records an event that changes no fact. */
  public synchronized void log(Event event) {
    journal.log(event, present(), rules().revision());
  }

  private List<Event> decide(Instant present) {
    Instant before = now;
    now = present;
    long started = System.nanoTime();
    List<Evaluation.Change> changes = evaluation.decide(now);
    timer.accept(System.nanoTime() - started);
    failure = null;
    version += changes.isEmpty() ? 0 : 1;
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
  }

  private void undo(Transaction transaction) {
    reopen(transaction.replaced());
    Instant reached = now;
    now = Instant.MIN;
    tick();
    now = Times.later(now, reached);
  }

  /** A session that has failed may have lost matches, so it is never used again. */
  private void reopen(Map<Ref, Optional<ManifestObject>> originals) {
    Snapshot held = evaluation.snapshot();
    List<ManifestObject> objects =
        Stream.concat(
                held.objects().stream().filter(object -> !originals.containsKey(object.ref())),
                originals.values().stream().flatMap(Optional::stream))
            .toList();
    evaluation.close();
    evaluation.memory().rollBack();
    evaluation = new Evaluation(rules(), held.options(), held.mode(), evaluation.memory(), objects);
    journal.fallBehind();
  }

  /** Whole seconds, as Kubernetes has them, and never backwards. */
  private Instant present() {
    return Times.later(clock.instant().truncatedTo(ChronoUnit.SECONDS), now);
  }

  @Override
  public synchronized void close() {
    evaluation.close();
    store.close();
  }
}
