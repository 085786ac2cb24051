package io.taintwise.service.state;

import io.taintwise.engine.Evaluation;
import io.taintwise.engine.MemoryMode;
import io.taintwise.engine.memory.Memory;
import io.taintwise.problem.Refusal;
import io.taintwise.service.Log;
import io.taintwise.service.store.Event;
import io.taintwise.service.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Writes each change to the store, together with the events that it causes. */
final class Journal {
  private final Store store;
  private final MemoryMode mode;
  private final DecisionEvents events = new DecisionEvents();

  /** The log may lag behind the decisions, so the next entry compares them all. */
  private boolean behind = true;

  Journal(Store store, MemoryMode mode) {
    this.store = store;
    this.mode = mode;
  }

  /** For when the decisions were made anew, and so came with no list of changes. */
  void fallBehind() {
    behind = true;
  }

  List<Event> eventsOf(Evaluation decided, List<Evaluation.Change> changes, Instant before) {
    return behind
        ? events.differences(store.announced(), decided.decisions(), decided.now())
        : events.changes(
            changes,
            before,
            decided.now(),
            decision ->
                mode == MemoryMode.LIVE && !decided.carries(decision.target(), decision.taint()));
  }

  /** Stores all of it, or throws and stores nothing. */
  void commit(Evaluation decided, Runnable writes, List<Event> happened) {
    store.commit(writes, decided.memory(), happened, decided.now(), decided.rules().revision());
    behind = false;
  }

  /**
   * Time does not stop for a full disk. What follows from it alone would only come later after a
   * restart.
   */
  void commitIfPossible(Evaluation decided, List<Event> happened) {
    try {
      if (!happened.isEmpty() || !decided.memory().unsaved().isEmpty()) {
        commit(decided, () -> {}, happened);
      }
    } catch (Refusal unwritable) {
      if (!behind) {
        Log.error("the event log lags behind the decisions", unwritable.problems());
      }
      behind = true;
    }
    behind &= !happened.isEmpty();
  }

  /** Stores a new revision as the last good one, with the events that lead to its decisions. */
  void commitRevision(Evaluation decided, Event reloaded) {
    fallBehind();
    commit(
        decided,
        () -> store.saveLastGood(decided.rules().sources()),
        Stream.concat(Stream.of(reloaded), eventsOf(decided, List.of(), decided.now()).stream())
            .toList());
  }

  /** Records an event that changes no fact. It is lost if the store cannot be written. */
  void log(Event event, Instant now, String revision) {
    try {
      store.commit(() -> {}, Memory.empty(), List.of(event), now, revision);
    } catch (Refusal unwritable) {
      Log.error("an event could not be logged", unwritable.problems());
    }
  }
}
