package io.taintwise.fact;

/** Answers a {@link Question} by saying why something did not happen. */
public record Finding(String message) {}
