package io.taintwise.fact;

/** A Kubernetes PriorityClass. */
public record PriorityClass(String name, long value) {}
