package io.taintwise.service.shadow;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.taintwise.analysis.replay.Replay;
import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.fact.value.Times;
import io.taintwise.report.DecisionJson;
import io.taintwise.service.store.Event;
import io.taintwise.simulation.Simulation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The taints and evictions in which a shadow set differs from the real one, and the events that say
 * so.
 */
final class ShadowDifferences {
  /** A flood of these would push the real events out of the log. */
  private static final int MOST_EVENTS_AT_ONCE = 100;

  /**
   * It is the event's detail, and not its decision, so that no client takes it for one to carry
   * out.
   */
  private record Difference(Replay.Change change, @Nullable Instant was, DecisionJson decision) {}

  private volatile Map<String, Difference> standing = Map.of();
  private List<Decision> real = List.of();

  static boolean counts(Decision decision) {
    return decision.action() != Action.HOLD && decision.action() != Action.KEEP;
  }

  /** As of the last update. */
  List<Decision> real() {
    return real;
  }

  Map<Replay.Change, Long> counts() {
    return standing.values().stream().collect(groupingBy(Difference::change, counting()));
  }

  void clear() {
    standing = Map.of();
  }

  List<Event> update(List<Decision> decided, Simulation shadow) {
    real = decided;
    Instant now = shadow.now();
    Map<String, Decision> unmatched =
        decided.stream().collect(toMap(Decision::id, each -> each, (one, other) -> one));
    Map<String, Difference> found = new TreeMap<>();
    for (Decision each : shadow.state().decisions().filter(ShadowDifferences::counts).toList()) {
      Decision was = unmatched.remove(each.id());
      if (was == null) {
        found.put(each.id(), new Difference(Replay.Change.ADDED, null, DecisionJson.of(each, now)));
      } else if (!Times.later(now, was.at()).equals(Times.later(now, each.at()))) {
        found.put(
            each.id(), new Difference(Replay.Change.MOVED, was.at(), DecisionJson.of(each, now)));
      }
    }
    unmatched.forEach(
        (id, each) ->
            found.put(id, new Difference(Replay.Change.SPARED, null, DecisionJson.of(each, now))));
    Map<String, Difference> before = standing;
    standing = found;
    List<Event> events = new ArrayList<>();
    for (Map.Entry<String, Difference> each : before.entrySet()) {
      if (!found.containsKey(each.getKey())) {
        events.add(Event.of(Event.Type.SHADOW_AGREES, each.getValue()));
      }
    }
    for (Map.Entry<String, Difference> each : found.entrySet()) {
      Difference was = before.get(each.getKey());
      if (was == null || was.change() != each.getValue().change()) {
        events.add(Event.of(Event.Type.SHADOW_DIFFERS, each.getValue()));
      }
    }
    int notListed = events.size() - MOST_EVENTS_AT_ONCE;
    if (notListed > 0) {
      events.subList(MOST_EVENTS_AT_ONCE, events.size()).clear();
      events.add(Event.of(Event.Type.SHADOW_DIFFERS, Map.of("notListed", notListed)));
    }
    return events;
  }
}
