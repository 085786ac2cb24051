package io.taintwise.fact.derived.guards;

import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.outcome.Restraint;

/**
 * The Eviction API puts this same restraint on the stock controller, so it is not merely advice.
 *
 * @param certain it stops the eviction whatever other evictions there are
 */
public record Upheld(Restraint restraint, boolean certain) {
  public Eviction eviction() {
    return restraint.eviction();
  }
}
