package io.taintwise.fact.object;

import io.taintwise.fact.value.Ref;

/** One entry of a binding's {@code spec.clusters}: the binding runs there now. */
public record Assignment(Binding binding, Ref cluster) {
  /** How many replicas it has there. A binding that states no count has one. */
  public long replicas() {
    return binding.replicasOn(cluster);
  }
}
