package io.taintwise.simulation;

import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * A workload gains Ready replicas on a target, or with a negative number loses some.
 *
 * @param unasked a NoExecute eviction causes it, which asks no budget
 */
record ReadyChange(Instant at, Ref workload, Ref target, long replicas, boolean unasked) {
  /** A workload's Ready replicas by target. */
  static Map<Ref, Long> readyOf(Object workload) {
    if (workload instanceof Pod pod) {
      return pod.node() != null && pod.ready() && !pod.terminating()
          ? Map.of(pod.node(), 1L)
          : Map.of();
    }
    Map<Ref, Long> ready = new HashMap<>();
    if (workload instanceof Binding binding) {
      binding
          .state()
          .replicas()
          .keySet()
          .forEach(cluster -> ready.put(cluster, binding.replicasOn(cluster)));
      ready.keySet().removeAll(binding.state().unhealthy());
    }
    return ready;
  }
}
