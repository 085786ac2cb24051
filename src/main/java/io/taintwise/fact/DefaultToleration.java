package io.taintwise.fact;

/** Admission would append this toleration to the pods of a {@link Template}. */
public record DefaultToleration(Ref template, Toleration toleration, long seconds) {}
