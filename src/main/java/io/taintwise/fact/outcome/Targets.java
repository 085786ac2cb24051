package io.taintwise.fact.outcome;

import io.taintwise.fact.value.Ref;

/** Keeps a rule from deciding about the wrong kind of object. */
final class Targets {
  private Targets() {}

  static Ref require(Ref target) {
    if (!target.kind().equals("Node") && !target.kind().equals("Cluster")) {
      throw new IllegalArgumentException(target + " is no target; only nodes and clusters are");
    }
    return target;
  }
}
