package io.taintwise.fact.scheduling;

/**
 * Some workload has been placed in this session. Rules that prepare facts about all targets wait
 * for this, so that others pay nothing.
 */
public record SchedulingInUse() {}
