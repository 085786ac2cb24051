package io.taintwise.service.state;

import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Evaluation;
import io.taintwise.engine.MemoryMode;
import io.taintwise.engine.memory.Memory;
import io.taintwise.fact.object.UnreadableObject;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.Log;
import io.taintwise.service.store.Event;
import io.taintwise.service.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes each change to the store, together with the events that it causes. */
final class Journal {
  private static final int MOST_EVENTS_WAITING = 1000;

  private final Store store;
  private final MemoryMode mode;
  private final DecisionEvents events = new DecisionEvents();

  /** Events that the store could not take, and that no comparison of decisions brings back. */
  private final List<Event> waiting = new ArrayList<>();

  /** The log may lag behind the decisions, so the next entry compares them all. */
  private boolean behind = true;

  private @Nullable Sources unsavedRules;
  private boolean complained;

  Journal(Store store, MemoryMode mode) {
    this.store = store;
    this.mode = mode;
  }

  /** For when the decisions were made anew, and so came with no list of changes. */
  void fallBehind() {
    behind = true;
  }

  List<Event> eventsOf(Evaluation decided, List<Evaluation.Change> changes, Instant before) {
    try {
      List<Event> happened =
          behind
              ? events.differences(store.announced(), decided.decisions(), decided.now())
              : notYetLogged(
                  events.changes(
                      changes,
                      before,
                      decided.now(),
                      decision ->
                          mode == MemoryMode.LIVE
                              && !decided.carries(decision.target(), decision.taint())));
      behind = false;
      return happened;
    } catch (Refusal unreadable) {
      behind = true;
      return List.of();
    }
  }

  /** Every replica sees each change, and the first to do so logs it. */
  private List<Event> notYetLogged(List<Event> happened) {
    if (!store.isShared()) {
      return happened;
    }
    Map<String, String> announced =
        store.announced(happened.stream().map(Event::id).collect(toSet()));
    return happened.stream()
        .filter(event -> DecisionEvents.isNews(event, announced.get(event.id())))
        .toList();
  }

  /** Stores all that a client has sent, or throws and stores nothing. */
  void commit(Evaluation decided, Instant now, Transaction transaction, List<Event> happened) {
    List<Loosening> loosened =
        transaction.replaced().entrySet().stream()
            .filter(
                each ->
                    !decided.objects().containsKey(UnreadableObject.standInFor(each.getKey()))
                        || decided.objects().containsKey(each.getKey()))
            .flatMap(
                each ->
                    each
                        .getValue()
                        .flatMap(was -> Loosening.of(was, decided.objects().get(each.getKey())))
                        .stream())
            .toList();
    List<Event> all =
        Stream.concat(loosened.stream().map(Loosening::event), happened.stream()).toList();
    if (transaction.writes().isEmpty()) {
      // What an API server says is true whether or not the disk has room.
      commitIfPossible(decided, now, transaction.records(), all);
    } else {
      commitRequest(decided, now, transaction, all);
    }
    loosened.forEach(Loosening::log);
  }

  /** A freeze of a large fleet causes many events, so only the write itself may use the reserve. */
  private void commitRequest(
      Evaluation decided, Instant now, Transaction transaction, List<Event> happened) {
    try {
      store(decided, now, Store.Urgency.ROUTINE, transaction.writes(), happened);
    } catch (Refusal unwritable) {
      complain(unwritable);
      if (transaction.urgency() == Store.Urgency.ROUTINE || store.isShared()) {
        throw unwritable;
      }
      store.commit(
          Store.Urgency.URGENT,
          () -> transaction.writes().forEach(Runnable::run),
          decided.memory(),
          List.of(),
          now,
          decided.rules().revision());
      behind = true;
      postpone(happened, unwritable);
    }
  }

  /** For decisions that were made out of turn. Their events go with the next commit. */
  void defer(List<Event> happened) {
    behind |= !happened.isEmpty();
  }

  /** Time does not stop for a full disk. What cannot be stored now goes with the next commit. */
  void commitIfPossible(Evaluation decided, Instant now, List<Event> happened) {
    commitIfPossible(decided, now, List.of(), happened);
  }

  /** The history is given up first, since the rest may fit without it. */
  void commitIfPossible(
      Evaluation decided, Instant now, List<Runnable> records, List<Event> happened) {
    if (!records.isEmpty()) {
      try {
        store(decided, now, Store.Urgency.ROUTINE, records, happened);
        return;
      } catch (Refusal unwritable) {
        store.history().noteLoss();
        complain(unwritable);
      }
    }
    if (happened.isEmpty()
        && waiting.isEmpty()
        && decided.memory().unsaved().isEmpty()
        && !store.mayHaveRecovered()) {
      return;
    }
    try {
      store(decided, now, Store.Urgency.ROUTINE, List.of(), happened);
    } catch (Refusal unwritable) {
      behind = true;
      postpone(happened, unwritable);
    }
  }

  /** For upkeep that can wait until there is room. Returns whether it was stored. */
  boolean maintain(Runnable work, Instant now, String revision) {
    try {
      store.commit(Store.Urgency.ROUTINE, work, Memory.empty(), List.of(), now, revision);
      return true;
    } catch (Refusal unwritable) {
      complain(unwritable);
      return false;
    }
  }

  /** Stores a new revision as the last good one, with the events that lead to its decisions. */
  void commitRevision(RuleSet old, Evaluation decided, Event reloaded) {
    List<Loosening> loosened =
        old.policies().objects().values().stream()
            .flatMap(was -> Loosening.of(was, decided.objects().get(was.ref())).stream())
            .toList();
    behind = true;
    List<Event> happened =
        Stream.of(
                Stream.of(reloaded),
                loosened.stream().map(Loosening::event),
                eventsOf(decided, List.of(), decided.now()).stream())
            .flatMap(each -> each)
            .toList();
    Sources sources = decided.rules().sources();
    if (store.isShared()) {
      // Rules that the other replicas do not know of must not come into force.
      behind = true;
      store(
          decided,
          decided.now(),
          Store.Urgency.URGENT,
          List.of(() -> store.saveLastGood(sources)),
          happened);
    } else {
      unsavedRules = sources;
      commitIfPossible(decided, decided.now(), happened);
    }
    loosened.forEach(Loosening::log);
  }

  /** Records events that change no fact. */
  void log(List<Event> happened, Instant now, String revision) {
    try {
      store.commit(Store.Urgency.ROUTINE, () -> {}, Memory.empty(), happened, now, revision);
    } catch (Refusal unwritable) {
      postpone(happened, unwritable);
    }
  }

  private void store(
      Evaluation decided,
      Instant now,
      Store.Urgency urgency,
      List<Runnable> writes,
      List<Event> happened) {
    store.commit(
        urgency,
        () -> {
          writes.forEach(Runnable::run);
          if (unsavedRules != null) {
            store.saveLastGood(unsavedRules);
          }
        },
        decided.memory(),
        Stream.concat(waiting.stream(), happened.stream()).toList(),
        now,
        decided.rules().revision());
    unsavedRules = null;
    waiting.clear();
    noteSound();
  }

  /** Logs the end of a series of failures. */
  void noteSound() {
    if (complained && store.trouble().isEmpty()) {
      Log.info("the store can be written again");
      complained = false;
    }
  }

  /** Keeps the events for the next commit that succeeds. */
  void postpone(List<Event> happened, Refusal unwritable) {
    happened.stream()
        .filter(event -> !event.type().tracksDecision())
        .limit(MOST_EVENTS_WAITING - waiting.size())
        .forEach(waiting::add);
    complain(unwritable);
  }

  /** Logs the first failure of a series. */
  void complain(Refusal unwritable) {
    if (!complained) {
      Log.error("the store cannot be written", unwritable.problems());
    }
    complained = true;
  }
}
