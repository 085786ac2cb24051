package io.taintwise.fact.derived.plan;

import io.taintwise.fact.object.Workload;

/**
 * Workloads of one namespace with the same owners, labels and state. One that has no owner stands
 * alone.
 *
 * @param sample any one of them
 * @param running on how many targets they run, in all
 * @param evicted how many of those they are evicted from after the change
 * @param added how many of those evictions the change adds
 */
public record Replicas(Workload sample, int running, int evicted, int added) {}
