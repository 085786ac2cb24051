package io.taintwise.fact.derived.placement;

import io.taintwise.fact.value.Ref;

/** No {@link Block} keeps this workload off this target. */
public record Admission(Ref workload, Ref target) {}
