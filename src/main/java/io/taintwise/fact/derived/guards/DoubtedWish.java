package io.taintwise.fact.derived.guards;

import io.taintwise.fact.outcome.Doubt;
import io.taintwise.fact.outcome.TaintWish;

/** A wish that follows from a rule in doubt. Only the service states it. */
public record DoubtedWish(TaintWish wish, Doubt doubt) {}
