package io.taintwise.fact.object;

import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import java.time.Instant;

/**
 * The service saw a taint of this key and effect go from the target, and it has not come back. A
 * one-shot evaluation has no such facts.
 *
 * @param at when it went
 */
public record RemovedTaint(Ref target, String key, Effect effect, Instant at) {}
