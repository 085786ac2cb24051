package io.taintwise.fact.derived.descheduler;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.policy.DeschedulerProfile;
import io.taintwise.fact.policy.Evictor;

/** A {@link Candidate} to which the evictor's protections apply. */
public record Protectable(Eviction eviction, Pod pod, DeschedulerProfile profile) {
  public Evictor evictor() {
    return profile.evictor();
  }
}
