package io.taintwise.fact.derived.plan;

import io.taintwise.fact.object.PodDisruptionBudget;

/**
 * At the worst moment after a NoExecute eviction, so many of a budget's pods are evicted and not
 * yet replaced.
 */
public record Disruption(PodDisruptionBudget budget, long missing) {}
