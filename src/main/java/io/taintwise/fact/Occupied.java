package io.taintwise.fact;

/** Some workload says that it runs on this target, which the input may lack. */
public record Occupied(Ref target) {}
