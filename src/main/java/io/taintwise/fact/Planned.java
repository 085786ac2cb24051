package io.taintwise.fact;

/** The tolerations with which a {@link Template} would be placed. */
public record Planned(Ref template, TolerationList tolerations) {}
