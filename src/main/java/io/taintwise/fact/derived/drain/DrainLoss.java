package io.taintwise.fact.derived.drain;

import io.taintwise.fact.value.Ref;

/** What a drain costs one workload, without being blocked by it. */
public record DrainLoss(Ref workload, Kind kind, String reason) {
  /** What is lost. */
  public enum Kind {
    /** Its application has no Ready replica until the replacement is. */
    SERVICE,
    /** What it keeps on its node. */
    DATA
  }
}
