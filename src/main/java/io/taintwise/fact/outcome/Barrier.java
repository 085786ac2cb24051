package io.taintwise.fact.outcome;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.value.Ref;
import org.jspecify.annotations.Nullable;

/**
 * Blocks placement on a target without a taint. Make one with {@code Barrier.forAll} or {@code
 * Barrier.forWorkload}.
 *
 * @param workload null for every workload
 */
public record Barrier(@Nullable Ref workload, Ref target, String reason) {
  public static Barrier forAll(Ref target, String reason) {
    return new Barrier(null, Targets.require(target), requireNonNull(reason));
  }

  public static Barrier forWorkload(Ref workload, Ref target, String reason) {
    return new Barrier(requireNonNull(workload), Targets.require(target), requireNonNull(reason));
  }
}
