package io.taintwise.fact;

import java.time.Instant;

/** A {@link TaintPolicy} waits before it adds, or removes, its taints on this target. */
public record Delayed(Ref policy, Ref target, boolean removes, Instant until, String reason) {}
