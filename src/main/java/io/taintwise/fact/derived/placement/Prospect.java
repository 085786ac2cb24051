package io.taintwise.fact.derived.placement;

import io.taintwise.fact.value.TolerationList;

/**
 * Asks which taints these tolerations tolerate. The engine states it for each workload that it is
 * about to place.
 */
public record Prospect(TolerationList tolerations) {}
