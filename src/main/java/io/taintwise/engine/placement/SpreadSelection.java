package io.taintwise.engine.placement;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import io.taintwise.fact.value.ClusterSpread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Karmada's arithmetic for spread constraints: which of the feasible clusters a binding uses. */
final class SpreadSelection {
  private record Region(String name, List<ClusterOffer> clusters, long score) {}

  private static final long REPLICA_POINTS = 1000;
  private static final long CURRENT_POINTS = 100;

  /** The sets of regions grow exponentially with their number. */
  private static final int MOST_TRIES = 200_000;

  private final ClusterSpread byCluster;
  private final long replicas;
  private final boolean duplicated;
  private int tries;

  SpreadSelection(ClusterSpread byCluster, long replicas, boolean duplicated) {
    this.byCluster = byCluster;
    this.replicas = replicas;
    this.duplicated = duplicated;
  }

  List<ClusterOffer> byCluster(List<ClusterOffer> ranked) throws Unschedulable {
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
          "The "
              + count
              + " cluster(s) that its spread constraint allows hold "
              + ClusterOffer.capacityOf(taken)
              + " of "
              + replicas
              + " replicas.");
    }
    return taken;
  }

  private boolean isShort(List<ClusterOffer> taken) {
    return !duplicated && ClusterOffer.capacityOf(taken) < replicas;
  }

  List<ClusterOffer> byRegion(List<ClusterOffer> ranked, ClusterSpread wanted)
      throws Unschedulable {
    List<Region> regions =
        ranked.stream().collect(groupingBy(each -> each.cluster().region())).entrySet().stream()
            .map(each -> new Region(each.getKey(), each.getValue(), score(each.getValue(), wanted)))
            .sorted(
                comparing((Region each) -> each.clusters().size())
                    .thenComparing(each -> -each.score())
                    .thenComparing(Region::name))
            .toList();
    Set<Set<Region>> candidates = new LinkedHashSet<>();
    collect(regions, new ArrayList<>(), wanted, candidates);
    if (candidates.isEmpty()) {
      throw new Unschedulable(
          "Its spread constraints need "
              + wanted.minGroups()
              + " to "
              + wanted.maxGroups()
              + " regions with "
              + byCluster.minGroups()
              + " cluster(s).");
    }
    List<Region> best =
        Collections.max(
                candidates,
                comparing((Set<Region> each) -> each.stream().mapToLong(Region::score).sum())
                    .thenComparing(SpreadSelection::clustersIn))
            .stream()
            .sorted(comparing((Region each) -> -each.score()).thenComparing(Region::name))
            .toList();
    int length = 1;
    while (!candidates.contains(Set.copyOf(best.subList(0, length)))) {
      length++;
    }
    List<Region> picked = best.subList(0, length);
    return Stream.concat(
            picked.stream().map(region -> region.clusters().get(0)),
            picked.stream()
                .flatMap(region -> region.clusters().stream().skip(1))
                .sorted(ClusterOffer.RANK)
                .limit(Math.max(0, byCluster.maxGroups() - length)))
        .toList();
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
    int count =
        (int)
            Math.min(
                clusters.size(), Math.max(1, Math.max(byCluster.minGroups(), wanted.minGroups())));
    while (count < clusters.size() && ClusterOffer.capacityOf(clusters.subList(0, count)) < share) {
      count++;
    }
    List<ClusterOffer> leading = clusters.subList(0, count);
    return REPLICA_POINTS * Math.min(share, ClusterOffer.capacityOf(leading)) + bonus(leading);
  }

  private static long bonus(List<ClusterOffer> clusters) {
    return clusters.isEmpty()
        ? 0
        : CURRENT_POINTS
            * clusters.stream().filter(ClusterOffer::current).count()
            / clusters.size();
  }
}
