package io.taintwise.fact.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a binding asks of Karmada's scheduler.
 *
 * @param api the bound resource's, as in {@code apps/v1/Deployment}; empty when it is not given
 * @param requests of one replica; null when there are no {@code replicaRequirements}
 * @param tiesToLastName the resource's uid makes Karmada break ties by the greater name
 * @param features the fields in use that bear on scheduling and are not read any further
 */
public record BindingNeeds(
    String api,
    long replicas,
    @Nullable Resources requests,
    ClusterPlacement placement,
    boolean tiesToLastName,
    List<String> features) {
  public static BindingNeeds of(ClusterPlacement placement, List<String> features) {
    return new BindingNeeds("", 0, null, placement, false, features);
  }

  /** False for a ConfigMap, a Service and the like. */
  public boolean hasReplicas() {
    return replicas > 0 || requests != null;
  }
}
