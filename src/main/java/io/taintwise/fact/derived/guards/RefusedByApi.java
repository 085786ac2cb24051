package io.taintwise.fact.derived.guards;

import io.taintwise.fact.outcome.Hold;

/** The Eviction API refuses an eviction for the same reason as this hold. */
public record RefusedByApi(Hold hold) {}
