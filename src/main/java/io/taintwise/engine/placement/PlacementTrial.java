package io.taintwise.engine.placement;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.scheduling.BindingToPlace;
import io.taintwise.fact.scheduling.PodToPlace;
import io.taintwise.fact.value.Ref;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Places some workloads by what the rules said about them. The facts must not change until it is
 * closed, which takes its landings back.
 */
public final class PlacementTrial implements AutoCloseable {
  private final Supplier<NodeAllocator> makeNodes;
  private final ClusterAllocator clusters;
  private final List<Warning> caveats;
  private @Nullable NodeAllocator nodes;

  PlacementTrial(
      Supplier<NodeAllocator> makeNodes, ClusterAllocator clusters, List<Warning> caveats) {
    this.makeNodes = makeNodes;
    this.clusters = clusters;
    this.caveats = caveats;
  }

  /** Takes a pod off its node, or if it lingers makes it Terminating there. */
  public void vacate(Pod pod, boolean lingers) {
    nodes().vacate(pod, lingers);
  }

  /** Counts replicas that a cluster has been given, and that its summary may not show yet. */
  void reserve(BindingToPlace binding, Ref cluster, long replicas) {
    clusters.give(binding, cluster, replicas);
  }

  public Verdict verdict(Request request) {
    return isPod(request) ? nodes().verdict(request) : clusters.verdict(request);
  }

  /** Whether some node could take this pod. It takes no room. */
  public boolean fits(Request pod) {
    return nodes().fits(pod);
  }

  /**
   * Places the workloads one after another, so each takes room from the next. The answers are in
   * the order of the requests.
   */
  public List<Landing> land(List<Request> requests) {
    List<Request> pods = requests.stream().filter(PlacementTrial::isPod).toList();
    Iterator<Landing> landed =
        (pods.isEmpty() ? List.<Landing>of() : nodes().land(pods)).iterator();
    return requests.stream()
        .map(each -> isPod(each) ? landed.next() : clusters.land(each))
        .toList();
  }

  /** Empty unless the rules give this workload one pod for each node. */
  public Optional<Landing> landOnEveryNode(Request request) {
    return isPod(request) ? nodes().landOnEveryNode(request) : Optional.empty();
  }

  /** What was not checked. */
  public List<Warning> caveats() {
    SortedSet<Warning> all = new TreeSet<>(caveats);
    String message =
        "Karmada gives it more replicas than it has room for, so some will be Pending there";
    for (Ref cluster : clusters.overfilled()) {
      all.add(WarningCode.CLUSTER_OVERFILLED.about(cluster, "status.resourceSummary", message));
    }
    return List.copyOf(all);
  }

  /** Takes back all that was vacated and landed. */
  public void reset() {
    clusters.reset();
    if (nodes != null) {
      nodes.reset();
    }
  }

  @Override
  public void close() {
    reset();
  }

  private NodeAllocator nodes() {
    if (nodes == null) {
      nodes = makeNodes.get();
    }
    return nodes;
  }

  private static boolean isPod(Request request) {
    return request.subject() instanceof PodToPlace;
  }
}
