package io.taintwise.fact.derived.descheduler;

/** The descheduler would do nothing at all, for this reason. */
public record DeschedulerIdle(String field, String reason) {}
