package io.taintwise.engine.placement;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import io.taintwise.fact.scheduling.ClusterSelection;
import io.taintwise.fact.value.ClusterSpread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Karmada's arithmetic for spread constraints: which of the feasible clusters a binding uses. */
final class SpreadSelection {
  private record Region(String name, List<ClusterOffer> clusters, long score) {}

  private static final Comparator<Region> BEST_FIRST =
      comparing((Region each) -> -each.score()).thenComparing(Region::name);
  private static final long REPLICA_POINTS = 1000;
  private static final long CURRENT_POINTS = 100;

  /** The sets of regions grow exponentially with their number. */
  private static final int MOST_TRIES = 200_000;

  private final ClusterSpread byCluster;
  private final long replicas;
  private final boolean duplicated;
  private int tries;

  private SpreadSelection(ClusterSelection wanted, boolean duplicated) {
    byCluster = wanted.clusters();
    replicas = wanted.subject().needs().replicas();
    this.duplicated = duplicated;
  }

  static List<ClusterOffer> select(
      List<ClusterOffer> ranked, ClusterSelection wanted, boolean duplicated) throws Unschedulable {
    SpreadSelection selection = new SpreadSelection(wanted, duplicated);
    ClusterSpread regions = wanted.regions();
    return regions == null ? selection.byCluster(ranked) : selection.byRegion(ranked, regions);
  }

  private List<ClusterOffer> byCluster(List<ClusterOffer> ranked) throws Unschedulable {
    if (ranked.size() < byCluster.minGroups()) {
      throw new Unschedulable(
          "Its spread constraint needs " + byCluster.minGroups() + " clusters.");
    }
    int count = (int) Math.min(ranked.size(), byCluster.maxGroups());
    if (count == 0) {
      throw new Unschedulable(
          "Its spread constraint has a maxGroups of 0, which selects no cluster.");
    }
    List<ClusterOffer> taken = new ArrayList<>(ranked.subList(0, count));
    List<ClusterOffer> rest = new ArrayList<>(ranked.subList(count, ranked.size()));
    for (int place = count - 1; place >= 0 && !rest.isEmpty() && isShort(taken); place--) {
      ClusterOffer roomiest = Collections.max(rest, comparing(ClusterOffer::capacity));
      if (roomiest.capacity() > taken.get(place).capacity()) {
        rest.set(rest.indexOf(roomiest), taken.set(place, roomiest));
      }
    }
    if (isShort(taken)) {
      throw new Unschedulable(
          "The %s cluster(s) that its spread constraint allows hold %s of %s replicas."
              .formatted(count, ClusterOffer.capacityOf(taken), replicas));
    }
    return taken;
  }

  private boolean isShort(List<ClusterOffer> taken) {
    return !duplicated && ClusterOffer.capacityOf(taken) < replicas;
  }

  private List<ClusterOffer> byRegion(List<ClusterOffer> ranked, ClusterSpread wanted)
      throws Unschedulable {
    List<Region> regions =
        ranked.stream().collect(groupingBy(each -> each.cluster().region())).entrySet().stream()
            .map(each -> new Region(each.getKey(), each.getValue(), score(each.getValue(), wanted)))
            .sorted(comparing((Region each) -> each.clusters().size()).thenComparing(BEST_FIRST))
            .toList();
    Set<Set<Region>> candidates = new LinkedHashSet<>();
    collect(regions, new ArrayList<>(), wanted, candidates);
    if (candidates.isEmpty()) {
      throw new Unschedulable(
          "Its spread constraints need %s to %s regions with %s cluster(s)."
              .formatted(wanted.minGroups(), wanted.maxGroups(), byCluster.minGroups()));
    }
    Comparator<Set<Region>> byScore =
        comparing(each -> each.stream().mapToLong(Region::score).sum());
    List<Region> best =
        Collections.max(candidates, byScore.thenComparing(SpreadSelection::clustersIn)).stream()
            .sorted(BEST_FIRST)
            .toList();
    int length = 1;
    while (!candidates.contains(Set.copyOf(best.subList(0, length)))) {
      length++;
    }
    List<Region> picked = best.subList(0, length);
    Stream<ClusterOffer> leaders = picked.stream().map(region -> region.clusters().get(0));
    Stream<ClusterOffer> others = picked.stream().flatMap(each -> each.clusters().stream().skip(1));
    long more = Math.max(0, byCluster.maxGroups() - length);
    return Stream.concat(leaders, others.sorted(ClusterOffer.RANK).limit(more)).toList();
  }

  /** Adds each way to make the chosen regions enough, and no more, in list order. */
  private void collect(
      List<Region> left, List<Region> chosen, ClusterSpread wanted, Set<Set<Region>> found)
      throws Unschedulable {
    if (++tries > MOST_TRIES) {
      throw new Unschedulable(
          "Its spread constraints allow too many sets of regions to compare, so where it lands is not known.");
    }
    if (!chosen.isEmpty()
        && chosen.size() >= wanted.minGroups()
        && clustersIn(chosen) >= byCluster.minGroups()) {
      found.add(Set.copyOf(chosen));
      return;
    }
    for (int index = 0; chosen.size() < wanted.maxGroups() && index < left.size(); index++) {
      chosen.add(left.get(index));
      collect(left.subList(index + 1, left.size()), chosen, wanted, found);
      chosen.remove(chosen.size() - 1);
    }
  }

  private static int clustersIn(Collection<Region> regions) {
    return regions.stream().mapToInt(region -> region.clusters().size()).sum();
  }

  private long score(List<ClusterOffer> clusters, ClusterSpread wanted) {
    if (duplicated) {
      List<ClusterOffer> roomy =
          clusters.stream().filter(each -> each.capacity() >= replicas).toList();
      return REPLICA_POINTS * roomy.size() + bonus(roomy);
    }
    long share = -Math.floorDiv(-replicas, Math.max(1, wanted.minGroups()));
    long least = Math.max(1, Math.max(byCluster.minGroups(), wanted.minGroups()));
    int count = (int) Math.min(clusters.size(), least);
    while (count < clusters.size() && ClusterOffer.capacityOf(clusters.subList(0, count)) < share) {
      count++;
    }
    List<ClusterOffer> leading = clusters.subList(0, count);
    return REPLICA_POINTS * Math.min(share, ClusterOffer.capacityOf(leading)) + bonus(leading);
  }

  private static long bonus(List<ClusterOffer> clusters) {
    long current = clusters.stream().filter(ClusterOffer::current).count();
    return clusters.isEmpty() ? 0 : CURRENT_POINTS * current / clusters.size();
  }
}
