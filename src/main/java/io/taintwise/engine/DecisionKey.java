package io.taintwise.engine;

import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.value.Ref;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a group of decisions that are computed together: those about a target's taints, or
 * those about one workload on one target.
 */
public record DecisionKey(Ref target, @Nullable Ref workload) {
  public static DecisionKey of(Eviction eviction) {
    return new DecisionKey(eviction.target(), eviction.workload().ref());
  }

  public static DecisionKey of(Ref target) {
    return new DecisionKey(target, null);
  }

  // A record's own methods are slow until the optimizing compiler gets to them.
  @Override
  public int hashCode() {
    return 31 * target.hashCode() + Objects.hashCode(workload);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DecisionKey key
        && target.equals(key.target)
        && Objects.equals(workload, key.workload);
  }
}
