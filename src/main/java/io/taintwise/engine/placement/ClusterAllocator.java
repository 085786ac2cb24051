package io.taintwise.engine.placement;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.taintwise.fact.object.Cluster;
import io.taintwise.fact.scheduling.AffinityTry;
import io.taintwise.fact.scheduling.BindingToPlace;
import io.taintwise.fact.scheduling.ClusterRoom;
import io.taintwise.fact.scheduling.ClusterSelection;
import io.taintwise.fact.scheduling.ClusterWeight;
import io.taintwise.fact.scheduling.Purpose;
import io.taintwise.fact.scheduling.ReplicaSize;
import io.taintwise.fact.scheduling.Strategy;
import io.taintwise.fact.value.AffinityGroup;
import io.taintwise.fact.value.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lands bindings on clusters, as Karmada's scheduler does. */
final class ClusterAllocator {
  private record Outcome(List<TargetCheck> checks, Landing landing) {}

  private static final long UNLIMITED = Integer.MAX_VALUE;

  /** Keeps shares that add up to exactly 1 from counting as more. */
  private static final double NUDGE = 1e-9;

  private final TargetTable clusters;
  private final StaticPlacementChecks fixed;
  private final Function<Request, Constraints> rules;
  private final Map<ReplicaSize, Map<Ref, Long>> rooms;

  /**
   * The share of each cluster's room that has been given out. Karmada does not count this, but a
   * guard must.
   */
  private final Map<Ref, Double> given = new HashMap<>();

  ClusterAllocator(
      TargetTable clusters,
      StaticPlacementChecks fixed,
      Function<Request, Constraints> rules,
      List<ClusterRoom> rooms) {
    this.clusters = clusters;
    this.fixed = fixed;
    this.rules = rules;
    this.rooms =
        rooms.stream()
            .collect(
                groupingBy(
                    ClusterRoom::size,
                    toMap(ClusterRoom::cluster, ClusterRoom::replicas, Math::min)));
  }

  void reset() {
    given.clear();
  }

  /** The clusters that were given more than they have room for. */
  Stream<Ref> overfilled() {
    return given.keySet().stream().filter(cluster -> given.getOrDefault(cluster, 0.0) > 1 + NUDGE);
  }

  Verdict verdict(Request request) {
    Outcome outcome = schedule(request);
    return Verdict.of(clusters, outcome.checks(), outcome.landing().message());
  }

  Landing land(Request request) {
    BindingToPlace binding = (BindingToPlace) request.subject();
    Landing landing = schedule(request).landing();
    landing
        .targets()
        .forEach(
            (cluster, replicas) ->
                give(
                    binding,
                    cluster,
                    replicas - binding.state().replicas().getOrDefault(cluster, 0L)));
    return landing;
  }

  void give(BindingToPlace binding, Ref cluster, long replicas) {
    if (replicas > 0) {
      given.merge(cluster, (double) replicas / roomOn(cluster, binding), Double::sum);
    }
  }

  private Outcome schedule(Request request) {
    Constraints constraints = rules.apply(request);
    List<Constraints.Ruled<AffinityTry>> tries =
        constraints.of(AffinityTry.class).stream()
            .sorted(comparing(each -> each.fact().group().position()))
            .toList();
    Outcome outcome = null;
    for (int index = 0;
        index < tries.size() && (outcome == null || outcome.landing().pending() > 0);
        index++) {
      AffinityGroup group = tries.get(index).fact().group();
      List<TargetCheck> checks = fixed.of(request, constraints);
      checks.add(
          new TargetCheck(
              tries.get(index).rule(),
              tries.get(index).fact().words(),
              clusters.allBut(clusters.matching(group.selector())),
              cluster ->
                  (group.name().isEmpty() ? "" : "in the group " + group.name() + ", ")
                      + group.selector().mismatch((Cluster) clusters.target(cluster))));
      outcome = attempt(request, checks, group.name());
    }
    return outcome != null ? outcome : attempt(request, fixed.of(request, constraints), "");
  }

  private Outcome attempt(Request request, List<TargetCheck> checks, String group) {
    BindingToPlace binding = (BindingToPlace) request.subject();
    Constraints constraints = rules.apply(request);
    Strategy.Kind strategy =
        constraints.first(Strategy.class).map(Strategy::kind).orElse(Strategy.Kind.DUPLICATED);
    String summary = Verdict.summary(clusters, "clusters", checks);
    List<ClusterOffer> ranked =
        clusters.allBut(TargetCheck.union(checks)).stream()
            .mapToObj(number -> offer((Cluster) clusters.target(number), binding))
            .sorted(ClusterOffer.RANK)
            .toList();
    long missing =
        Math.max(
            1,
            binding.needs().replicas()
                - (strategy == Strategy.Kind.DUPLICATED ? 0 : binding.state().total()));
    if (ranked.isEmpty()) {
      return new Outcome(checks, Landing.nowhere(missing, summary));
    }
    try {
      SortedMap<Ref, Long> replicas =
          ReplicaShares.assign(
              binding.needs(),
              strategy,
              selected(ranked, binding, strategy, constraints),
              offer ->
                  constraints.of(ClusterWeight.class).stream()
                      .map(Constraints.Ruled::fact)
                      .filter(each -> each.clusters().matches(offer.cluster()))
                      .mapToLong(ClusterWeight::weight)
                      .max()
                      .orElse(0));
      return new Outcome(checks, new Landing(replicas, 0, summary, group));
    } catch (Unschedulable failure) {
      return new Outcome(checks, Landing.nowhere(missing, summary + " " + failure.getMessage()));
    }
  }

  private static List<ClusterOffer> selected(
      List<ClusterOffer> ranked,
      BindingToPlace binding,
      Strategy.Kind strategy,
      Constraints constraints)
      throws Unschedulable {
    ClusterSelection wanted = constraints.first(ClusterSelection.class).orElse(null);
    if (wanted == null) {
      return ranked;
    }
    SpreadSelection selection =
        new SpreadSelection(
            wanted.clusters(), binding.needs().replicas(), strategy == Strategy.Kind.DUPLICATED);
    return wanted.regions() == null
        ? selection.byCluster(ranked)
        : selection.byRegion(ranked, wanted.regions());
  }

  private ClusterOffer offer(Cluster cluster, BindingToPlace binding) {
    Long held = binding.state().replicas().get(cluster.ref());
    long room = roomOn(cluster.ref(), binding);
    if (binding.purpose() == Purpose.DESTINATION && room < UNLIMITED) {
      room = (long) (room * Math.max(0, 1 - given.getOrDefault(cluster.ref(), 0.0)) + NUDGE);
    }
    return new ClusterOffer(cluster, held != null, requireNonNullElse(held, 0L), room);
  }

  private long roomOn(Ref cluster, BindingToPlace binding) {
    return binding.needs().replicas() == 0
        ? UNLIMITED
        : Math.max(
            0,
            Math.min(
                UNLIMITED,
                rooms.getOrDefault(binding.size(), Map.of()).getOrDefault(cluster, UNLIMITED)));
  }
}
