package io.taintwise.fact.derived.resilience;

/** A target of this kind fails by getting this condition, such as {@code Ready=Unknown}. */
public record FailureMode(String targetKind, String condition) {}
