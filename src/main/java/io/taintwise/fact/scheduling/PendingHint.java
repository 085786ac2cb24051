package io.taintwise.fact.scheduling;

/** A sentence for the message of a pod that fits nowhere. */
public record PendingHint(PodToPlace subject, String words) implements Constraint {}
