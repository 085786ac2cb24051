package io.taintwise.fact.policy;

/** The descheduler is installed so that it evicts nothing. */
public record DeschedulerDryRun(String reason) {}
