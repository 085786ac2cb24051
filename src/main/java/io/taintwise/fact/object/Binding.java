package io.taintwise.fact.object;

import io.taintwise.fact.value.BindingNeeds;
import io.taintwise.fact.value.BindingState;
import io.taintwise.fact.value.ClusterAffinity;
import io.taintwise.fact.value.Owner;
import io.taintwise.fact.value.Projection;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TolerationList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Karmada ResourceBinding or ClusterResourceBinding.
 *
 * @param tolerations those of {@code spec.placement}
 * @param appliedTolerations those of the applied-placement annotation; null when it is missing or
 *     unreadable
 * @param purgeMode {@code spec.failover.cluster.purgeMode}, or empty
 * @param terminating it has a {@code deletionTimestamp}
 */
public record Binding(
    Ref ref,
    Map<String, String> labels,
    Map<String, String> annotations,
    List<Owner> owners,
    TolerationList tolerations,
    @Nullable TolerationList appliedTolerations,
    ClusterAffinity affinity,
    String purgeMode,
    boolean terminating,
    BindingNeeds needs,
    BindingState state,
    Projection projection)
    implements Workload {
  public Binding withState(BindingState other) {
    return new Binding(
        ref,
        labels,
        annotations,
        owners,
        tolerations,
        appliedTolerations,
        affinity,
        purgeMode,
        terminating,
        needs,
        other,
        projection);
  }

  /** How many replicas it has on a cluster of its own. One that states no count has one on each. */
  public long replicasOn(Ref cluster) {
    long assigned = state.replicas().getOrDefault(cluster, 0L);
    return !needs.hasReplicas()
        ? Math.max(1, assigned)
        : assigned > 0 || state.total() > 0 ? assigned : needs.replicas();
  }

  public String purgeModeOr(String fallback) {
    return purgeMode.isEmpty() ? fallback : purgeMode;
  }

  // Many derived facts hold a binding, and each of them is hashed.
  @Override
  public int hashCode() {
    return ref.hashCode();
  }
}
