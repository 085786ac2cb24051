package io.taintwise.fact.derived.resilience;

import io.taintwise.fact.value.Ref;

/** One entry of an application's {@code taintwise/accept-risk} annotation. */
public record RiskNote(Ref application, String outcome) {}
