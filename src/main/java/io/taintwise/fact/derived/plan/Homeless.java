package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/**
 * The scheduler finds no target for this workload as a plan is played forward.
 *
 * @param hadNone it finds none without the change either
 */
public record Homeless(Ref workload, boolean hadNone) {}
