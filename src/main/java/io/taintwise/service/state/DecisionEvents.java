package io.taintwise.service.state;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Evaluation.Change;
import io.taintwise.engine.MemoryMode;
import io.taintwise.fact.outcome.Cap;
import io.taintwise.service.store.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns changes of decisions, and the passing of their deadlines, into events. */
final class DecisionEvents {
  private final NavigableMap<Instant, Map<String, Decision>> coming = new TreeMap<>();

  List<Event> changes(Evaluation decided, List<Change> changes, Instant before) {
    Instant now = decided.now();
    List<Event> events = new ArrayList<>();
    Comparator<Change> order =
        comparing(each -> (each.after().isEmpty() ? each.before() : each.after()).get(0));
    for (Change change : changes.stream().sorted(order).toList()) {
      Map<String, Decision> old = new LinkedHashMap<>();
      change.before().forEach(decision -> old.put(decision.id(), decision));
      old.forEach(this::unschedule);
      List<Event> fresh = new ArrayList<>();
      for (Decision decision : change.after()) {
        String id = decision.id();
        Decision was = old.remove(id);
        if (was == null) {
          fresh.add(Event.about(Event.Type.MADE, decision, now));
        } else if (!was.looksLike(decision)
            && !slips(decision, decided)
            && !movesUpInQueue(was, decision)) {
          fresh.add(Event.about(Event.Type.CHANGED, decision, now));
        }
        if (decision.isDue(now) && (was == null || !was.isDue(before))) {
          fresh.add(Event.about(Event.Type.DUE, decision, now));
        }
        schedule(id, decision, now);
      }
      old.values().forEach(gone -> events.add(Event.about(Event.Type.WITHDRAWN, gone, before)));
      events.addAll(fresh);
    }
    SortedMap<Instant, Map<String, Decision>> due = coming.headMap(now, true);
    for (Map<String, Decision> batch : due.values()) {
      batch.values().stream()
          .sorted()
          .forEach(each -> events.add(Event.about(Event.Type.DUE, each, now)));
    }
    due.clear();
    return events;
  }

  /**
   * The events that lead from what the log last said to these decisions: after a start, a reload or
   * a failure.
   */
  List<Event> differences(Map<String, String> announced, Evaluation decided) {
    Instant now = decided.now();
    coming.clear();
    List<Event> fresh = new ArrayList<>();
    for (Decision decision : decided.decisions().sorted().toList()) {
      String id = decision.id();
      String was = announced.remove(id);
      boolean wasDue = isDue(was);
      if (was == null) {
        fresh.add(Event.about(Event.Type.MADE, decision, now));
      } else if (!saysTheSame(was, decision, wasDue ? now : Instant.MIN)) {
        fresh.add(Event.about(Event.Type.CHANGED, decision, now));
      }
      if (decision.isDue(now) && !wasDue) {
        fresh.add(Event.about(Event.Type.DUE, decision, now));
      }
      schedule(id, decision, now);
    }
    List<Event> events = new ArrayList<>();
    new TreeMap<>(announced)
        .forEach((id, was) -> events.add(new Event(Event.Type.WITHDRAWN, id, was, null)));
    events.addAll(fresh);
    return events;
  }

  /** {@code announced} is what the log last said of the event's decision, or null. */
  static boolean isNews(Event event, @Nullable String announced) {
    return switch (event.type()) {
      case MADE -> announced == null;
      case WITHDRAWN -> announced != null;
      case DUE -> !isDue(announced);
      default -> !Objects.equals(announced, event.decision());
    };
  }

  private static boolean isDue(@Nullable String announced) {
    return announced != null && Event.parse(announced).path("due").asBoolean();
  }

  /** The deadline under a taint that is not written yet moves with the clock, which is no news. */
  private static boolean slips(Decision decision, Evaluation decided) {
    return decided.mode() == MemoryMode.LIVE
        && !decided.carries(decision.target(), decision.taint());
  }

  /** Every place that comes free moves the end of all Holds under that cap, which is no news. */
  private static boolean movesUpInQueue(Decision was, Decision is) {
    return waitsForCap(was)
        && waitsForCap(is)
        && was.taint().equals(is.taint())
        && Objects.equals(was.at(), is.at())
        && was.advisory() == is.advisory();
  }

  private static boolean waitsForCap(Decision decision) {
    return decision.action() == Action.HOLD
        && decision.causes().stream().allMatch(Cap.class::isInstance);
  }

  private static boolean saysTheSame(String was, Decision decision, Instant at) {
    String is = Event.written(decision, at);
    return was.equals(is)
        || (waitsForCap(decision) && withoutPlaceInQueue(was).equals(withoutPlaceInQueue(is)));
  }

  private static ObjectNode withoutPlaceInQueue(String decision) {
    return ((ObjectNode) Event.parse(decision)).remove(List.of("until", "reason"));
  }

  private void schedule(String id, Decision decision, Instant now) {
    if (decision.action() == Action.EVICT && !decision.isDue(now)) {
      Instant at = requireNonNull(decision.at());
      coming.computeIfAbsent(at, first -> new HashMap<>()).put(id, decision);
    }
  }

  private void unschedule(String id, Decision decision) {
    Map<String, Decision> batch = decision.at() == null ? null : coming.get(decision.at());
    if (batch != null && batch.remove(id) != null && batch.isEmpty()) {
      coming.remove(decision.at());
    }
  }
}
