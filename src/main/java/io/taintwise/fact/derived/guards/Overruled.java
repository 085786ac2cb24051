package io.taintwise.fact.derived.guards;

import io.taintwise.fact.outcome.Eviction;

/**
 * A stock controller would carry out this eviction, whatever taintwise's own Keeps, Holds and Caps
 * say.
 */
public record Overruled(Eviction eviction) {}
