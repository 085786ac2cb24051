package io.taintwise.fact.derived.explain;

import io.taintwise.fact.value.Ref;

/** A {@link Question} is about this target, or about a workload on it. */
public record Examined(Ref target) {}
