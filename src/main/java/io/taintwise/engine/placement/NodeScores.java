package io.taintwise.engine.placement;

import io.taintwise.fact.scheduling.Preference;
import io.taintwise.fact.value.PodTerm;
import java.util.BitSet;
import java.util.List;

/**
 * Picks among the nodes that a pod fits, by the preferences that the rules state. Scores are whole
 * numbers, so that their order of adding makes no difference.
 */
final class NodeScores {
  private static final int TOP = 100;

  /** Keeps a share that is exactly 75% from being rounded down to 74. */
  private static final double NUDGE = 1e-9;

  private final TargetTable nodes;
  private final Occupancy occupancy;
  private final Supplies supplies;

  NodeScores(TargetTable nodes, Occupancy occupancy, Supplies supplies) {
    this.nodes = nodes;
    this.occupancy = occupancy;
    this.supplies = supplies;
  }

  /** The first by name of those with the highest score. */
  int best(int[] open, Constraints constraints) {
    long[] totals = new long[open.length];
    long[] points = new long[open.length];
    List<Constraints.Ruled<Preference>> all =
        open.length == 1 ? List.of() : constraints.of(Preference.class);
    int weight = 0;
    for (int index = 0; index < all.size(); index++) {
      Preference preference = all.get(index).fact();
      if (preference.measure() instanceof Preference.FreeShare
          || preference.measure() instanceof Preference.Balance
          || preference.weight() <= 0) {
        addShare(preference, open, constraints, totals);
      } else {
        addPoints(preference, open, points);
        weight = Math.max(weight, preference.weight());
      }
      if (weight > 0
          && (index + 1 == all.size()
              || !all.get(index + 1).rule().equals(all.get(index).rule()))) {
        moveScaled(points, weight, totals);
        weight = 0;
      }
    }
    int best = 0;
    for (int at = 1; at < open.length; at++) {
      best = totals[at] > totals[best] ? at : best;
    }
    return open[best];
  }

  private static void moveScaled(long[] points, int weight, long[] totals) {
    long least = 0;
    long most = 0;
    for (long each : points) {
      least = Math.min(least, each);
      most = Math.max(most, each);
    }
    if (most > least) {
      double scale = (double) TOP / (most - least);
      for (int at = 0; at < points.length; at++) {
        totals[at] += weight * (long) ((points[at] - least) * scale + NUDGE);
        points[at] = 0;
      }
    }
  }

  private void addPoints(Preference preference, int[] open, long[] points) {
    if (preference.measure() instanceof Preference.Matching matching) {
      BitSet liked = nodes.matching(matching.test());
      for (int at = 0; at < open.length; at++) {
        points[at] += liked.get(open[at]) ? preference.points() : 0;
      }
    } else if (preference.measure() instanceof Preference.PodsNearby nearby) {
      addByDomain(nearby.term(), true, preference.points(), 0, open, points);
    } else if (preference.measure() instanceof Preference.Crowding crowding) {
      int domains =
          Math.min(open.length, nodes.domains(crowding.term().topologyKey()).names().size());
      addByDomain(
          crowding.term(),
          false,
          preference.points() * Math.round(TOP * Math.log(domains + 2)),
          preference.points() * TOP * (crowding.maxSkew() - 1),
          open,
          points);
    }
  }

  private void addByDomain(
      PodTerm term, boolean terminatingToo, long perPod, long base, int[] open, long[] points) {
    TargetTable.Domains domains = nodes.domains(term.topologyKey());
    int[] domainOf = domains.of();
    int[] counts = new int[domains.names().size()];
    occupancy
        .pods()
        .forEach(
            List.of(term),
            terminatingToo,
            (node, count) -> {
              if (domainOf[node] >= 0) {
                counts[domainOf[node]] += count;
              }
            });
    for (int at = 0; at < open.length; at++) {
      int domain = domainOf[open[at]];
      points[at] += base + (domain < 0 ? 0 : perPod * counts[domain]);
    }
  }

  private void addShare(Preference preference, int[] open, Constraints constraints, long[] totals) {
    long factor = preference.points() * preference.weight();
    if (preference.measure() instanceof Preference.FreeShare free) {
      double[] sum = new double[open.length];
      free.resources().forEach(resource -> addUsedShares(resource, 1, open, constraints, sum));
      double scale = (double) TOP / free.resources().size();
      for (int at = 0; at < open.length; at++) {
        totals[at] += factor * (long) (TOP - sum[at] * scale + NUDGE);
      }
    } else if (preference.measure() instanceof Preference.Balance balance) {
      double[] gap = new double[open.length];
      addUsedShares(balance.one(), 1, open, constraints, gap);
      addUsedShares(balance.other(), -1, open, constraints, gap);
      for (int at = 0; at < open.length; at++) {
        totals[at] += factor * (long) (TOP - Math.abs(gap[at]) * TOP / 2 + NUDGE);
      }
    }
  }

  private void addUsedShares(
      String resource, int sign, int[] open, Constraints constraints, double[] sums) {
    long[] supply = supplies.of(resource);
    long[] used = occupancy.used(resource);
    long need = constraints.needOf(resource);
    for (int at = 0; at < open.length; at++) {
      long taken = used[open[at]] + need;
      long all = supply[open[at]];
      sums[at] += sign * (taken >= all ? 1 : (double) taken / all);
    }
  }
}
