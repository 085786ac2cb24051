package io.taintwise.fact;

/** A {@link Candidate} to which the evictor's protections apply. */
public record Protectable(Eviction eviction, Pod pod, DeschedulerProfile profile) {
  public Evictor evictor() {
    return profile.evictor();
  }
}
