package io.taintwise.fact.derived.placement;

import io.taintwise.fact.value.TolerationList;

/** A plan asks where a workload with this list could be placed. */
public record Prospect(TolerationList tolerations) {}
