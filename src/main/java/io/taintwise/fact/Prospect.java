package io.taintwise.fact;

/** A plan asks where a workload with this list could be placed. */
public record Prospect(TolerationList tolerations) {}
