package io.taintwise.fact.outcome;

import io.taintwise.fact.derived.explain.Question;

/** Answers a {@link Question} by saying why something did not happen. */
public record Finding(String message) {}
