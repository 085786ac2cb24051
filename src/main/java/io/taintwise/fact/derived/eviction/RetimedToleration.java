package io.taintwise.fact.derived.eviction;

import io.taintwise.fact.outcome.TolerationTime;

/**
 * This {@link TolerationTime} is the one that counts, and {@code by} is the controller that it
 * overrides.
 */
public record RetimedToleration(TolerationTime time, String by) {}
