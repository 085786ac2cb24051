package io.taintwise.fact.derived.guards;

import io.taintwise.fact.outcome.TaintWish;

/** A stock controller would carry out this wish, whatever taintwise's own TaintHolds say. */
public record OverruledWish(TaintWish wish) {}
