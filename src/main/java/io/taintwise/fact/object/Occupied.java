package io.taintwise.fact.object;

import io.taintwise.fact.value.Ref;

/** Some workload says that it runs on this target, which the input may lack. */
public record Occupied(Ref target) {}
