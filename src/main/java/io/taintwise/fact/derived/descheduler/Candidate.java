package io.taintwise.fact.derived.descheduler;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.policy.DeschedulerProfile;
import io.taintwise.fact.policy.Evictor;
import io.taintwise.fact.value.Taint;

/** A profile of the descheduler proposes to evict this pod. */
public record Candidate(Eviction eviction, Pod pod, DeschedulerProfile profile) {
  public Evictor evictor() {
    return profile.evictor();
  }

  public Taint taint() {
    return eviction.taint();
  }
}
