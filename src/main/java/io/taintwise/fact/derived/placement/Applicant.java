package io.taintwise.fact.derived.placement;

import io.taintwise.fact.value.TolerationList;

/** Some workload with this list needs an answer to where it may be placed. */
public record Applicant(TolerationList tolerations) {}
