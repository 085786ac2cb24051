package io.taintwise.fact.derived.guards;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.policy.EvictionGuard;
import io.taintwise.fact.value.Ref;

/** This guard covers this eviction. */
public record Guarded(EvictionGuard guard, Eviction eviction) {
  public Workload workload() {
    return eviction.workload();
  }

  public Ref target() {
    return eviction.target();
  }
}
