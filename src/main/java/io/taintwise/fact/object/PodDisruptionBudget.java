package io.taintwise.fact.object;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;

/**
 * A Kubernetes PodDisruptionBudget.
 *
 * @param disruptionsAllowed 0 when it has no status yet
 * @param statusVersion changes when a newer status arrives
 */
public record PodDisruptionBudget(
    Ref ref, Selector selector, long disruptionsAllowed, String statusVersion) {
  public String namespace() {
    return ref.namespace();
  }
}
