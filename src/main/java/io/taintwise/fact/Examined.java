package io.taintwise.fact;

/** A {@link Question} is about this target, or about a workload on it. */
public record Examined(Ref target) {}
