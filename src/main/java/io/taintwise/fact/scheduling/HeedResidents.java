package io.taintwise.fact.scheduling;

/** A pod may not land near a pod whose own anti-affinity matches it. */
public record HeedResidents(PodToPlace subject, String words) implements Constraint {}
