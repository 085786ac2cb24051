package io.taintwise.fact;

/** A profile of the descheduler proposes to evict this pod. */
public record Candidate(Eviction eviction, Pod pod, DeschedulerProfile profile) {
  public Evictor evictor() {
    return profile.evictor();
  }

  public Taint taint() {
    return eviction.taint();
  }
}
