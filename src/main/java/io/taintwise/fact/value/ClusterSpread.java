package io.taintwise.fact.value;

/** One of a placement's {@code spreadConstraints}. A number that is not set is 0. */
public record ClusterSpread(String field, long minGroups, long maxGroups) {}
