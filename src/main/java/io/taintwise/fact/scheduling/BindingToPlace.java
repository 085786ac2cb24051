package io.taintwise.fact.scheduling;

import io.taintwise.fact.object.Binding;
import io.taintwise.fact.value.BindingNeeds;
import io.taintwise.fact.value.BindingState;
import io.taintwise.fact.value.ClusterPlacement;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TolerationList;
import java.util.Collection;
import java.util.Map;

/** A binding, or a propagation policy, as Karmada's scheduler would get it. */
public record BindingToPlace(
    Ref ref,
    Map<String, String> labels,
    TolerationList tolerations,
    BindingNeeds needs,
    BindingState state,
    Purpose purpose)
    implements ToPlace {
  /** The binding once it has been evicted from these clusters. */
  public static BindingToPlace of(Binding binding, Collection<Ref> leaving, Purpose purpose) {
    return new BindingToPlace(
        binding.ref(),
        binding.labels(),
        binding.tolerations(),
        binding.needs(),
        binding.state().leaving(leaving),
        purpose);
  }

  @Override
  public String namespace() {
    return ref.namespace();
  }

  public ClusterPlacement placement() {
    return needs.placement();
  }

  public ReplicaSize size() {
    return new ReplicaSize(needs.requests());
  }

  @Override
  public int hashCode() {
    return ref.hashCode();
  }
}
