package io.taintwise.service.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.fact.outcome.Cap;
import io.taintwise.report.Json;
import io.taintwise.service.store.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns changes of decisions, and the passing of their deadlines, into events. */
final class DecisionEvents {
  private final NavigableMap<Instant, Map<String, Decision>> coming = new TreeMap<>();

  /** {@code slipping} tells a decision whose deadline moves with the clock, which is no news. */
  List<Event> changes(
      List<Evaluation.Change> changes, Instant before, Instant now, Predicate<Decision> slipping) {
    List<Event> events = new ArrayList<>();
    for (Evaluation.Change change :
        changes.stream()
            .sorted(
                comparing(each -> (each.after().isEmpty() ? each.before() : each.after()).get(0)))
            .toList()) {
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
            && !slipping.test(decision)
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
    due.values()
        .forEach(
            batch ->
                batch.values().stream()
                    .sorted()
                    .forEach(decision -> events.add(Event.about(Event.Type.DUE, decision, now))));
    due.clear();
    return events;
  }

  /**
   * The events that lead from what the log last said to these decisions: after a start, a reload or
   * a failure.
   */
  List<Event> differences(Map<String, String> announced, Stream<Decision> decisions, Instant now) {
    coming.clear();
    List<Event> fresh = new ArrayList<>();
    for (Decision decision : decisions.sorted().toList()) {
      String id = decision.id();
      String was = announced.remove(id);
      boolean wasDue = was != null && Json.parse(was.getBytes(UTF_8)).path("due").asBoolean();
      if (was == null) {
        fresh.add(Event.about(Event.Type.MADE, decision, now));
      } else if (!saysTheSame(
          was, Event.written(decision, wasDue ? now : Instant.MIN), waitsForCap(decision))) {
        fresh.add(Event.about(Event.Type.CHANGED, decision, now));
      }
      if (decision.isDue(now) && !wasDue) {
        fresh.add(Event.about(Event.Type.DUE, decision, now));
      }
      schedule(id, decision, now);
    }
    return Stream.concat(
            new TreeMap<>(announced)
                .entrySet().stream()
                    .map(
                        gone ->
                            new Event(Event.Type.WITHDRAWN, gone.getKey(), gone.getValue(), null)),
            fresh.stream())
        .toList();
  }

  /** {@code announced} is what the log last said of the event's decision, or null. */
  static boolean isNews(Event event, @Nullable String announced) {
    return switch (event.type()) {
      case MADE -> announced == null;
      case WITHDRAWN -> announced != null;
      case DUE ->
          announced == null || !Json.parse(announced.getBytes(UTF_8)).path("due").asBoolean();
      default -> !Objects.equals(announced, event.decision());
    };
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

  private static boolean saysTheSame(String was, String is, boolean waitsForCap) {
    return was.equals(is)
        || (waitsForCap && withoutPlaceInQueue(was).equals(withoutPlaceInQueue(is)));
  }

  private static ObjectNode withoutPlaceInQueue(String decision) {
    return ((ObjectNode) Json.parse(decision.getBytes(UTF_8))).remove(List.of("until", "reason"));
  }

  private void schedule(String id, Decision decision, Instant now) {
    if (decision.action() == Action.EVICT && !decision.isDue(now)) {
      coming
          .computeIfAbsent(requireNonNull(decision.at()), first -> new HashMap<>())
          .put(id, decision);
    }
  }

  private void unschedule(String id, Decision decision) {
    Map<String, Decision> batch = decision.at() == null ? null : coming.get(decision.at());
    if (batch != null && batch.remove(id) != null && batch.isEmpty()) {
      coming.remove(decision.at());
    }
  }
}
