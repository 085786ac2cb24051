package io.taintwise.engine;

import io.taintwise.fact.Eviction;
import io.taintwise.fact.Ref;
import org.jspecify.annotations.Nullable;

/** What decisions are worked out for together: a target's taints, or one workload on one target. */
public record Slot(Ref target, @Nullable Ref workload) {
  static Slot of(Eviction eviction) {
    return new Slot(eviction.target(), eviction.workload().ref());
  }

  public static Slot of(Ref target) {
    return new Slot(target, null);
  }
}
