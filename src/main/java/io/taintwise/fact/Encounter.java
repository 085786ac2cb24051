package io.taintwise.fact;

/** Some workload with this list is exposed to this taint. One fact serves all that are. */
public record Encounter(TolerationList tolerations, Taint taint) {}
