package io.taintwise.fact.scheduling;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;

/**
 * Asks what becomes of a workload when it is evicted from this target. There is such a fact only
 * for the moment of asking.
 */
public record Leaving(Workload workload, Ref target) {}
