package io.taintwise.fact.derived.plan;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Eviction;

/** The change that is being planned adds this eviction. */
public record Leaving(Eviction eviction) {
  public Workload workload() {
    return eviction.workload();
  }

  public String namespace() {
    return eviction.workload().namespace();
  }
}
