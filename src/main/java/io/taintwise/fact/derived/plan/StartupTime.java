package io.taintwise.fact.derived.plan;

import java.time.Duration;

/**
 * A plan takes a replacement to be Ready this long after it lands. Of several such facts the
 * longest counts.
 */
public record StartupTime(Duration duration) {}
