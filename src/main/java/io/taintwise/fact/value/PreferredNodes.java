package io.taintwise.fact.value;

/** One term of a pod's preferred node affinity. */
public record PreferredNodes(long weight, NodeAffinity nodes) {}
