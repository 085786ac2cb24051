package io.taintwise.fact.object;

import io.taintwise.fact.value.Projection;

/** A Kubernetes PriorityClass. */
public record PriorityClass(String name, long value, Projection projection) implements ApiObject {}
