package io.taintwise.fact.derived.drain;

import io.taintwise.fact.value.Ref;
import org.jspecify.annotations.Nullable;

/**
 * The workload keeps its target from being drained.
 *
 * @param cause a fact whose rule is named in place of the one that states this; may be null
 */
public record DrainBlock(Ref workload, String reason, String cure, @Nullable Object cause) {
  public DrainBlock(Ref workload, String reason, String cure) {
    this(workload, reason, cure, null);
  }
}
