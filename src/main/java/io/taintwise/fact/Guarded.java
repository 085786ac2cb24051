package io.taintwise.fact;

/** This guard covers this eviction. */
public record Guarded(EvictionGuard guard, Eviction eviction) {
  public Workload workload() {
    return eviction.workload();
  }

  public Ref target() {
    return eviction.target();
  }
}
