package io.taintwise.fact;

/** Some workload with this list needs an answer to where it may be placed. */
public record Applicant(TolerationList tolerations) {}
