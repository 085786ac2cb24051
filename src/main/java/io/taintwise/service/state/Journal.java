package io.taintwise.service.state;

import static io.taintwise.fact.object.UnreadableObject.standInFor;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Evaluation;
import io.taintwise.engine.MemoryMode;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.Log;
import io.taintwise.service.store.Commit;
import io.taintwise.service.store.Commit.Urgency;
import io.taintwise.service.store.CommitSequence;
import io.taintwise.service.store.CommitWriter;
import io.taintwise.service.store.Event;
import io.taintwise.service.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes each change to the store, together with the events that it causes. */
final class Journal {
  private static final int MOST_EVENTS_WAITING = 1000;

  private final Store store;
  private final CommitSequence commits;
  private final DecisionEvents events = new DecisionEvents();

  /** Events that the store could not take, and that no comparison of decisions brings back. */
  private final List<Event> waiting = new ArrayList<>();

  /** The log may lag behind the decisions, so the next entry compares them all. */
  private boolean behind = true;

  private List<Consumer<CommitWriter>> unsavedRules = List.of();
  private boolean complained;

  Journal(Store store) {
    this.store = store;
    commits = store.commits();
  }

  /** For when the decisions were made anew, and so came with no list of changes. */
  void fallBehind() {
    behind = true;
  }

  List<Event> eventsOf(Evaluation decided, List<Evaluation.Change> changes, Instant before) {
    try {
      List<Event> happened =
          behind
              ? events.differences(store.announced(), decided)
              : notYetLogged(events.changes(decided, changes, before));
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
    Map<Ref, ManifestObject> held = decided.objects();
    Stream<ManifestObject> replaced =
        transaction.replaced.values().stream()
            .flatMap(Optional::stream)
            .filter(was -> held.containsKey(was.ref()) || !held.containsKey(standInFor(was.ref())));
    List<Loosening> loosened = Loosening.among(replaced, held);
    List<Event> all = new ArrayList<>(loosened.stream().map(Loosening::event).toList());
    all.addAll(happened);
    if (transaction.writes.isEmpty()) {
      // What an API server says is true whether or not the disk has room.
      commitIfPossible(decided, now, transaction.records, all);
    } else {
      commitRequest(decided, now, transaction, all);
    }
    loosened.forEach(Loosening::log);
  }

  /** A freeze of a large fleet causes many events, so only the write itself may use the reserve. */
  private void commitRequest(
      Evaluation decided, Instant now, Transaction transaction, List<Event> happened) {
    try {
      store(decided, now, Urgency.ROUTINE, transaction.writes, happened);
    } catch (Refusal unwritable) {
      complain(unwritable);
      if (transaction.urgency == Urgency.ROUTINE || store.isShared()) {
        throw unwritable;
      }
      String revision = decided.rules().revision();
      commits.commit(
          new Commit(
              Urgency.URGENT, transaction.writes, decided.memory(), List.of(), now, revision));
      behind = true;
      postpone(happened, unwritable);
    }
  }

  /**
   * Time does not stop for a full disk. What cannot be stored now goes with the next commit. The
   * history's records are given up first, since the rest may fit without them.
   */
  void commitIfPossible(
      Evaluation decided, Instant now, List<Consumer<CommitWriter>> records, List<Event> happened) {
    if (!records.isEmpty()) {
      try {
        store(decided, now, Urgency.ROUTINE, records, happened);
        return;
      } catch (Refusal unwritable) {
        store.history().noteLoss();
        complain(unwritable);
      }
    }
    boolean eventful = !happened.isEmpty() || !waiting.isEmpty();
    if (eventful || !decided.memory().unsaved().isEmpty() || commits.mayHaveRecovered()) {
      try {
        store(decided, now, Urgency.ROUTINE, List.of(), happened);
      } catch (Refusal unwritable) {
        behind = true;
        postpone(happened, unwritable);
      }
    }
  }

  /** Does the history's next upkeep, if there is room. Returns whether there was some. */
  boolean keepHistory(Evaluation held, Instant now) {
    Optional<Runnable> work = store.history().nextUpkeep(held.mode() == MemoryMode.LIVE, now);
    return work.isPresent() && commitAside(rows -> work.get().run(), List.of(), held, now);
  }

  /** For upkeep and events that change no fact. Returns whether they were stored. */
  boolean commitAside(
      Consumer<CommitWriter> write, List<Event> happened, Evaluation held, Instant now) {
    try {
      commits.commit(Commit.of(Urgency.ROUTINE, write, happened, now, held.rules().revision()));
      return true;
    } catch (Refusal unwritable) {
      postpone(happened, unwritable);
      return false;
    }
  }

  /** Stores a new revision as the last good one, with the events that lead to its decisions. */
  void commitRevision(RuleSet old, Evaluation decided, Event reloaded) {
    List<Loosening> loosened =
        Loosening.among(old.policies().objects().values().stream(), decided.objects());
    List<Event> happened = new ArrayList<>(List.of(reloaded));
    loosened.forEach(each -> happened.add(each.event()));
    behind = true;
    happened.addAll(eventsOf(decided, List.of(), decided.now()));
    Sources sources = decided.rules().sources();
    Consumer<CommitWriter> save = rows -> rows.saveLastGood(sources);
    if (store.isShared()) {
      // Rules that the other replicas do not know of must not come into force.
      behind = true;
      store(decided, decided.now(), Urgency.URGENT, List.of(save), happened);
    } else {
      unsavedRules = List.of(save);
      commitIfPossible(decided, decided.now(), List.of(), happened);
    }
    loosened.forEach(Loosening::log);
  }

  private void store(
      Evaluation decided,
      Instant now,
      Urgency urgency,
      List<Consumer<CommitWriter>> writes,
      List<Event> happened) {
    List<Consumer<CommitWriter>> all =
        Stream.concat(writes.stream(), unsavedRules.stream()).toList();
    List<Event> logged = Stream.concat(waiting.stream(), happened.stream()).toList();
    commits.commit(
        new Commit(urgency, all, decided.memory(), logged, now, decided.rules().revision()));
    unsavedRules = List.of();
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
