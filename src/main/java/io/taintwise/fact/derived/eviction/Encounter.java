package io.taintwise.fact.derived.eviction;

import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.TolerationList;

/** Some workload with this list is exposed to this taint. One fact serves all that are. */
public record Encounter(TolerationList tolerations, Taint taint) {}
