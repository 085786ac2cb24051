package io.taintwise.fact.outcome;

/** Answers a {@link Question} with something more that is worth knowing about its subject. */
public record Remark(String message) {}
