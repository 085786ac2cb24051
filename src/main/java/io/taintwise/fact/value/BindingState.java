package io.taintwise.fact.value;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where Karmada has put a binding so far.
 *
 * @param replicas for each entry of {@code spec.clusters}
 * @param evictedFrom the clusters of its {@code gracefulEvictionTasks}
 * @param unhealthy the clusters on which its status says so
 * @param group its {@code schedulerObservingAffinityName}, or empty
 */
public record BindingState(
    Map<Ref, Long> replicas, List<Ref> evictedFrom, Set<Ref> unhealthy, String group) {
  public static final BindingState NONE = new BindingState(Map.of(), List.of(), Set.of(), "");

  /** As the taint manager leaves it when it evicts from these clusters. */
  public BindingState leaving(Collection<Ref> clusters) {
    Map<Ref, Long> left = new HashMap<>(replicas);
    clusters.forEach(left::remove);
    return new BindingState(
        Map.copyOf(left),
        Stream.concat(evictedFrom.stream(), clusters.stream()).distinct().toList(),
        unhealthy,
        group);
  }

  public long total() {
    return replicas.values().stream().mapToLong(Long::longValue).sum();
  }
}
