package io.taintwise.fact;

/** The tolerations that a {@link Template}'s controller would give its pods, before admission. */
public record Drafted(Template template, TolerationList tolerations) {}
