package io.taintwise.fact;

import java.time.Instant;

/**
 * When a target was last sent to the standing service. There are such facts only with {@code
 * --max-fact-age}.
 */
public record LastHeard(Ref target, Instant at) {}
