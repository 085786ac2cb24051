package io.taintwise.fact.object;

import io.taintwise.fact.value.Ref;
import java.time.Instant;

/**
 * When a target was last sent to the standing service. There are such facts only with {@code
 * --max-fact-age}.
 */
public record LastHeard(Ref target, Instant at) {}
