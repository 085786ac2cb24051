package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/** The first workload of a plan's change that is new and has Ready replicas at once. */
public record BroughtRunning(Ref workload) {}
