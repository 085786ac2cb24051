package io.taintwise.engine.placement;

import io.taintwise.fact.value.Ref;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Where a workload goes.
 *
 * @param targets the replicas on each; empty for nowhere
 * @param pending the replicas that find no place
 * @param group the affinity group that took a binding, or empty
 */
public record Landing(SortedMap<Ref, Long> targets, long pending, String message, String group) {
  public static Landing nowhere(long replicas, String message) {
    return new Landing(Collections.emptySortedMap(), replicas, message, "");
  }

  static Landing on(Ref node) {
    return new Landing(new TreeMap<>(Map.of(node, 1L)), 0, "lands on " + node, "");
  }

  /** A copy with this message. */
  public Landing saying(String other) {
    return new Landing(targets, pending, other, group);
  }
}
