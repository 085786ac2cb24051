package io.taintwise.simulation;

import io.taintwise.engine.placement.Landing;
import io.taintwise.fact.object.Assignment;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Occupied;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.value.BindingState;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.manifest.ManifestObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds the pod or binding that a workload becomes once a scheduler has placed it again, or has
 * failed to.
 */
final class RescheduledWorkloads {
  private RescheduledWorkloads() {}

  /** A new pod of the same name, which is Pending if it has no node. */
  static ManifestObject pod(
      ManifestObject old, Pod pod, @Nullable Ref node, boolean becomesReady, Instant now) {
    return pod(pod.ref(), old, pod, node, becomesReady, now);
  }

  static ManifestObject pod(
      Ref name,
      ManifestObject old,
      Pod pod,
      @Nullable Ref node,
      boolean becomesReady,
      Instant now) {
    Pod made =
        new Pod(
            name,
            pod.labels(),
            pod.annotations(),
            pod.owners(),
            pod.tolerations(),
            node,
            node == null ? "Pending" : "Running",
            pod.priority(),
            false,
            now,
            node == null ? null : now,
            pod.needs(),
            pod.controller(),
            node != null && becomesReady,
            pod.projection());
    return new ManifestObject(
        name,
        "",
        old.resourceVersion(),
        "",
        node == null
            ? List.of(made, pod.tolerations())
            : List.of(made, pod.tolerations(), new Occupied(node)),
        old.warnings());
  }

  /** With no landing, the binding stays on the clusters that it has. */
  static ManifestObject binding(ManifestObject old, Binding binding, @Nullable Landing landing) {
    Binding made = landing == null ? binding : assigned(binding, landing);
    List<Object> facts = new ArrayList<>(List.of(made));
    facts.addAll(old.facts(TolerationList.class));
    made.state()
        .replicas()
        .keySet()
        .forEach(
            cluster -> facts.addAll(List.of(new Assignment(made, cluster), new Occupied(cluster))));
    return old.withFacts(facts);
  }

  /** Its eviction tasks stay, so it does not go back to a cluster that it has left. */
  static Binding assigned(Binding binding, Landing landing) {
    BindingState state = binding.state();
    return binding.withState(
        new BindingState(
            Map.copyOf(landing.targets()),
            state.evictedFrom(),
            state.unhealthy(),
            landing.group()));
  }
}
