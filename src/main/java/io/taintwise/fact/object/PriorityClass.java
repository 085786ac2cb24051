package io.taintwise.fact.object;

/** A Kubernetes PriorityClass. */
public record PriorityClass(String name, long value) {}
