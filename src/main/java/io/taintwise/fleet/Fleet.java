package io.taintwise.fleet;

import static java.util.Objects.requireNonNull;

import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Memory;
import io.taintwise.engine.Mode;
import io.taintwise.engine.Remembered;
import io.taintwise.engine.Snapshot;
import io.taintwise.fact.Ref;
import io.taintwise.fact.RunOptions;
import io.taintwise.fact.Times;
import io.taintwise.fleet.store.Event;
import io.taintwise.fleet.store.Store;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The facts held, and their decisions. Every change is decided and stored before anyone can see it,
 * or is undone. One lock orders all access.
 */
public final class Fleet implements AutoCloseable {
  private static final Duration RETRY_AFTER_FAILURE = Duration.ofSeconds(5);

  private final Store store;
  private final InstantSource clock;
  private final Announcer announcer = new Announcer();
  private final Mode mode;
  private final RunOptions options;
  private volatile RuleSet rules;
  private Evaluation evaluation;
  private Instant now = Instant.MIN;

  /** The log may lag behind the decisions, so the next write compares them all. */
  private boolean logBehind = true;

  /** Why there are no decisions, if the rules fail on the facts held. */
  private volatile @Nullable Refusal failure;

  private @Nullable Set<Ref> changedDuringTrial;
  private LongConsumer timer = nanos -> {};
  private long version;

  public Fleet(
      Store store,
      RuleSet rules,
      Collection<ManifestObject> objects,
      RunOptions options,
      Mode mode,
      InstantSource clock) {
    this.store = store;
    this.rules = rules;
    this.options = options;
    this.mode = mode;
    this.clock = clock;
    Memory memory = new Memory(store.memory());
    if (mode == Mode.LIVE) {
      memory.forgetAllBut(Remembered.Spent.class);
    }
    evaluation = new Evaluation(rules, options, mode, memory, objects);
    tick();
  }

  public RuleSet rules() {
    return rules;
  }

  public Store store() {
    return store;
  }

  public @Nullable Refusal failure() {
    return failure;
  }

  /** Hears how long each evaluation took, in nanoseconds. */
  public synchronized void timeWith(LongConsumer nanos) {
    timer = nanos;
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
  public synchronized <T> T inspect(Function<Map<Ref, ManifestObject>, T> reader) {
    return reader.apply(evaluation.objects());
  }

  /** Grows with every change of the facts, the rules or the decisions. */
  public synchronized long version() {
    return version;
  }

  /**
   * As {@link #read}, for a reader that puts a question to the rules, and so may break the session.
   */
  public synchronized <T> T ask(Function<Evaluation, T> reader) {
    return read(
        current -> {
          try {
            return reader.apply(current);
          } catch (Refusal refusal) {
            if (refusal.why() == Refusal.Cause.RULES) {
              restore(Map.of());
            }
            throw refusal;
          }
        });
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
      evaluation.memory().accept();
      if (!events.isEmpty() || !evaluation.memory().unsaved().isEmpty()) {
        saveIfPossible(events);
      }
      logBehind &= !events.isEmpty();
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
      rebuild(Map.of());
    }
  }

  /**
   * Time does not stop for a full disk. What follows from it alone would only come later after a
   * restart.
   */
  private void saveIfPossible(List<Event> events) {
    try {
      store.commit(() -> {}, evaluation.memory(), events, now, rules.revision());
      logBehind = false;
    } catch (Refusal unwritable) {
      if (!logBehind) {
        Log.error("the event log lags behind the decisions", unwritable.problems());
      }
      logBehind = true;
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
      store.commit(
          () -> transaction.writes().forEach(Runnable::run),
          evaluation.memory(),
          events,
          now,
          rules.revision());
    } catch (RuntimeException | Error fault) {
      if (deciding || transaction.begun()) {
        restore(transaction.replaced());
      }
      throw fault;
    }
    evaluation.memory().accept();
    logBehind = false;
    version++;
    if (changedDuringTrial != null) {
      changedDuringTrial.addAll(transaction.replaced().keySet());
    }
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
   * Tries the rules on the facts held while the old ones go on answering, and then swaps at once.
   * The gate sees the old and the new decisions, and may refuse. One caller at a time.
   */
  public void adopt(RuleSet candidate, BiConsumer<Evaluation, Evaluation> gate, Event reloaded) {
    Snapshot snapshot;
    synchronized (this) {
      tick();
      snapshot = evaluation.snapshot().at(now);
      changedDuringTrial = new HashSet<>();
    }
    Evaluation discarded = null;
    try {
      refuseClashes(candidate, snapshot.objects().stream().map(ManifestObject::ref));
      discarded = snapshot.open(candidate);
      discarded = swap(discarded, gate, reloaded);
    } finally {
      synchronized (this) {
        changedDuringTrial = null;
      }
      if (discarded != null) {
        discarded.close();
      }
    }
  }

  /** Returns the evaluation that is no longer needed. */
  private synchronized Evaluation swap(
      Evaluation trial, BiConsumer<Evaluation, Evaluation> gate, Event reloaded) {
    tick();
    Set<Ref> changed = requireNonNull(changedDuringTrial);
    refuseClashes(trial.rules(), changed.stream());
    for (Ref ref : changed) {
      ManifestObject object = evaluation.objects().get(ref);
      if (object == null) {
        trial.remove(ref);
      } else {
        trial.put(object);
      }
    }
    trial.adopt(evaluation.memory());
    trial.decide(now);
    gate.accept(evaluation, trial);
    logBehind = true;
    List<Event> events =
        Stream.concat(
                Stream.of(reloaded),
                announcer.differences(store.announced(), trial.decisions(), now).stream())
            .toList();
    store.commit(
        () -> store.saveLastGood(trial.rules().sources()),
        trial.memory(),
        events,
        now,
        trial.rules().revision());
    trial.memory().accept();
    Evaluation old = evaluation;
    evaluation = trial;
    rules = trial.rules();
    logBehind = false;
    failure = null;
    version++;
    return old;
  }

  /** Records an event that changes no fact. It is lost if the store cannot be written. */
  public synchronized void log(Event event) {
    try {
      store.commit(() -> {}, Memory.empty(), List.of(event), present(), rules.revision());
    } catch (Refusal unwritable) {
      Log.error("an event could not be logged", unwritable.problems());
    }
  }

  private static void refuseClashes(RuleSet candidate, Stream<Ref> submitted) {
    List<Problem> clashes =
        submitted
            .filter(candidate.policies().objects()::containsKey)
            .map(
                ref ->
                    Problem.of(
                            "is in the policies folder and also among the facts; delete one of them")
                        .about(ref.toString(), ""))
            .toList();
    if (!clashes.isEmpty()) {
      throw new Refusal(Refusal.Cause.CONFLICT, clashes);
    }
  }

  private List<Event> decide(Instant present) {
    Instant before = now;
    now = present;
    long started = System.nanoTime();
    List<Evaluation.Change> changes = evaluation.decide(now);
    timer.accept(System.nanoTime() - started);
    failure = null;
    version += changes.isEmpty() ? 0 : 1;
    return logBehind
        ? announcer.differences(store.announced(), evaluation.decisions(), now)
        : announcer.changes(
            changes,
            before,
            now,
            decision ->
                mode == Mode.LIVE && !evaluation.carries(decision.target(), decision.taint()));
  }

  /** Goes back to before a request, and decides again. */
  private void restore(Map<Ref, Optional<ManifestObject>> replaced) {
    rebuild(replaced);
    Instant reached = now;
    now = Instant.MIN;
    tick();
    now = Times.later(now, reached);
  }

  /** A session that has failed may have lost matches, so it is never used again. */
  private void rebuild(Map<Ref, Optional<ManifestObject>> replaced) {
    Memory memory = evaluation.memory();
    List<ManifestObject> objects =
        Stream.concat(
                evaluation.snapshot().objects().stream()
                    .filter(object -> !replaced.containsKey(object.ref())),
                replaced.values().stream().flatMap(Optional::stream))
            .toList();
    evaluation.close();
    memory.rollBack();
    evaluation = new Evaluation(rules, options, mode, memory, objects);
    logBehind = true;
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
