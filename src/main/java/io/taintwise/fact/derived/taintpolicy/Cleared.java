package io.taintwise.fact.derived.taintpolicy;

import io.taintwise.fact.value.Ref;

/** The policy removes its taints from the target now, whatever its add conditions say. */
public record Cleared(Ref policy, Ref target) {}
