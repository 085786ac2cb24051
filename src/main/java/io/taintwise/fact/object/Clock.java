package io.taintwise.fact.object;

import java.time.Instant;

/**
 * The time of the evaluation. Write {@code exists Clock(now >= $at)}, so that a tick fires nothing
 * anew.
 */
public record Clock(Instant now) {}
