package io.taintwise.fact.derived.drain;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;

/**
 * Asks what a drain of this target does to one workload on it. The target is cordoned meanwhile, or
 * has the taint {@code taintwise/drain:NoExecute} if it is a cluster.
 *
 * @param ready it is Ready there
 * @param copies its application's pods, or for a binding its clusters
 * @param readyCopies those of them that are Ready
 */
public record ToDrain(
    Workload workload, Ref target, Ref application, boolean ready, long copies, long readyCopies) {}
