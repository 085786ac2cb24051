package io.taintwise.fact.derived.taintpolicy;

import io.taintwise.fact.policy.ConditionPolicy;
import io.taintwise.fact.policy.TaintPolicy;
import io.taintwise.fact.value.Ref;

/**
 * A taint policy applies to this target. For a {@link TaintPolicy}, there is such a fact only where
 * it has something to add or remove.
 */
public record Selected(ConditionPolicy policy, Ref target) {}
