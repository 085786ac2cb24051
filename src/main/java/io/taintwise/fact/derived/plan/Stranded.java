package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/** The plan lists this workload as left with nowhere to go. */
public record Stranded(Ref workload) {}
