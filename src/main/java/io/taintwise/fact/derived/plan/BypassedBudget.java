package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/**
 * The plan lists this budget as allowing fewer disruptions than evictions that do not ask it would
 * cause.
 */
public record BypassedBudget(Ref budget, long allowed, long evicted) {}
