package io.taintwise.fact.value;

/**
 * One term of a pod's preferred affinity, or with a negative weight of its preferred anti-affinity.
 */
public record PreferredPods(long weight, PodTerm term) {}
