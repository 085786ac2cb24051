package io.taintwise.fact;

/** A toleration matches a taint that is in use. Time limits play no part. */
public record Tolerates(Toleration toleration, Taint taint) {}
