package io.taintwise.fact;

/** No {@link Block} keeps this workload off this target. */
public record Admission(Ref workload, Ref target) {}
