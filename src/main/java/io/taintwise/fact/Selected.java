package io.taintwise.fact;

/** A taint policy applies to this target. */
public record Selected(ConditionPolicy policy, Ref target) {}
