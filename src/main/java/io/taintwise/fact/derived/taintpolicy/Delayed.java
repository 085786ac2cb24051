package io.taintwise.fact.derived.taintpolicy;

import io.taintwise.fact.policy.TaintPolicy;
import io.taintwise.fact.value.Ref;
import java.time.Instant;

/** A {@link TaintPolicy} waits before it adds, or removes, its taints on this target. */
public record Delayed(Ref policy, Ref target, boolean removes, Instant until, String reason) {}
