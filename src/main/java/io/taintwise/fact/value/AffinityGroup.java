package io.taintwise.fact.value;

/**
 * One of a placement's {@code clusterAffinities}, or its one {@code clusterAffinity}, which has no
 * name.
 */
public record AffinityGroup(int position, String name, ClusterSelector selector) {}
