package io.taintwise.fact.derived.guards;

import io.taintwise.fact.outcome.Restraint;

/** A Keep, Hold or Cap of ours that a stock controller would not obey. */
public record Advisory(Restraint restraint) {}
