package io.taintwise.fact.derived.guards;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.value.Ref;
import java.util.List;

/**
 * The pods of a budget that has no status.
 *
 * @param expected how many replicas their controllers want, as far as the input shows
 * @param version changes when a healthy pod comes or goes
 */
public record BudgetCount(Ref budget, long healthy, long expected, String version) {
  /** The version changes whenever the healthy pods do, as a status would. */
  public static BudgetCount of(Ref budget, List<Pod> healthy, long expected) {
    long version =
        healthy.stream().mapToLong(pod -> (pod.ref() + " " + pod.startTime()).hashCode()).sum();
    return new BudgetCount(budget, healthy.size(), expected, "counted " + version);
  }
}
