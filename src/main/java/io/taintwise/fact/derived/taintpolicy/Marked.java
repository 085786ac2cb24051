package io.taintwise.fact.derived.taintpolicy;

import io.taintwise.fact.policy.TaintPolicy;
import io.taintwise.fact.value.Ref;

/** A target that this {@link TaintPolicy} selects already carries one of its taints. */
public record Marked(Ref policy, Ref target) {}
