package io.taintwise.fact.derived.resilience;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import java.util.List;

/**
 * Asks how the findings about one application are to be listed.
 *
 * @param workloads its pods, or the binding
 * @param replicas its pods that have not ended, or the binding's replicas
 */
public record AtRisk(Ref application, List<Workload> workloads, long replicas) {
  @Override
  public int hashCode() {
    return application.hashCode();
  }
}
