package io.taintwise.fact.derived.guards;

import io.taintwise.fact.outcome.TaintHold;

/** A stock controller would add or remove the taint in spite of this hold. */
public record AdvisoryTaintHold(TaintHold hold) {}
