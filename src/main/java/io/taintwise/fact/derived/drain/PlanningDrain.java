package io.taintwise.fact.derived.drain;

/** There is one for as long as a drain is planned. */
public record PlanningDrain() {}
