package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/**
 * An object that comes with a plan's change.
 *
 * @param altered it is a workload that is new, or that differs from today's
 */
public record ChangedObject(Ref ref, Object fact, boolean altered) {}
