package io.taintwise.fact.derived.guards;

import io.taintwise.fact.outcome.Doubt;
import io.taintwise.fact.outcome.Eviction;

/** An eviction that follows from a rule in doubt. Only the service states it. */
public record DoubtedEviction(Eviction eviction, Doubt doubt) {}
