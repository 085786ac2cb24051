package io.taintwise.fact.value;

/** One entry of a placement's {@code staticWeightList}. */
public record StaticWeight(ClusterSelector clusters, long weight) {}
