package io.taintwise.engine.taint;

import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered.Gone;
import io.taintwise.engine.memory.Remembered.Seen;
import io.taintwise.fact.object.Condition;
import io.taintwise.fact.object.ConditionHistory;
import io.taintwise.fact.object.RemovedTaint;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.ManifestObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Remembers when a target's conditions changed and its taints went, by comparing with what was last
 * seen.
 */
final class SeenChanges {
  private static final int MOST_KEPT = 50;

  private SeenChanges() {}

  /** Takes in the target as it is now, and returns the facts about its past. */
  static List<Object> note(
      Memory memory, ManifestObject target, List<Taint> standing, Instant now) {
    Ref ref = target.ref();
    Seen stored = memory.get(Seen.class, ref.toString());
    Seen before =
        stored != null && TaintHistory.mayBeSame(stored.uid(), target.uid())
            ? stored
            : new Seen(ref, "", Map.of(), Map.of(), List.of(), List.of());
    Map<String, String> statuses = new TreeMap<>();
    Map<String, List<Instant>> changes = new TreeMap<>();
    for (Condition condition : target.facts(Condition.class)) {
      if (statuses.putIfAbsent(condition.type(), condition.status()) == null) {
        List<Instant> times = changesOf(condition, before, now);
        if (!times.isEmpty()) {
          changes.put(condition.type(), times);
        }
      }
    }
    List<Gone> gone = new ArrayList<>(before.gone());
    before.taints().forEach(each -> gone.add(new Gone(each, now)));
    gone.removeIf(each -> standing.contains(each.identity()));
    memory.put(new Seen(ref, target.uid(), statuses, changes, standing, newest(gone)));
    List<Object> facts = new ArrayList<>();
    changes.forEach((type, times) -> facts.add(new ConditionHistory(ref, type, times)));
    for (Gone each : newest(gone)) {
      facts.add(new RemovedTaint(ref, each.identity().key(), each.identity().effect(), each.at()));
    }
    return facts;
  }

  /** A change dates from its lastTransitionTime, unless that is missing or cannot be right. */
  private static List<Instant> changesOf(Condition condition, Seen before, Instant now) {
    List<Instant> times = before.changes().getOrDefault(condition.type(), List.of());
    String status = before.statuses().get(condition.type());
    if (status == null || status.equals(condition.status())) {
      return times;
    }
    Instant since = condition.since();
    boolean credible =
        since != null && !since.isAfter(now) && times.stream().allMatch(since::isAfter);
    return newest(Stream.concat(times.stream(), Stream.of(credible ? since : now)).toList());
  }

  private static <T> List<T> newest(List<T> all) {
    return List.copyOf(all.subList(Math.max(0, all.size() - MOST_KEPT), all.size()));
  }
}
