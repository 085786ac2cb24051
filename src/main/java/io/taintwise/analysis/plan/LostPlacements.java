package io.taintwise.analysis.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import io.taintwise.engine.Result;
import io.taintwise.engine.placement.Placement;
import io.taintwise.fact.value.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the targets on which workloads could be placed before a change, and which taints or
 * barriers block after it.
 */
final class LostPlacements {
  private LostPlacements() {}

  static List<Plan.Lost> between(Result before, Result after) {
    Map<Ref, Integer> earlier = new HashMap<>();
    for (int index = 0; index < before.placements().size(); index++) {
      for (Ref workload : before.placements().get(index).workloads()) {
        earlier.put(workload, index);
      }
    }
    Map<List<Ref>, List<Ref>> byTargets = new HashMap<>();
    for (Placement placement : after.placements()) {
      Map<Integer, List<Ref>> byEarlier =
          placement.workloads().stream()
              .collect(groupingBy(each -> earlier.getOrDefault(each, -1)));
      byEarlier.remove(-1);
      for (Map.Entry<Integer, List<Ref>> group : byEarlier.entrySet()) {
        Set<Ref> lost = blocked(placement);
        lost.removeAll(blocked(before.placements().get(group.getKey())));
        if (!lost.isEmpty()) {
          List<Ref> targets = lost.stream().sorted().toList();
          byTargets.computeIfAbsent(targets, first -> new ArrayList<>()).addAll(group.getValue());
        }
      }
    }
    return byTargets.entrySet().stream()
        .map(each -> new Plan.Lost(each.getValue().stream().sorted().toList(), each.getKey()))
        .sorted(comparing(lost -> lost.workloads().get(0)))
        .toList();
  }

  private static Set<Ref> blocked(Placement placement) {
    Set<Ref> targets = new HashSet<>();
    placement.blocked().forEach(each -> targets.addAll(each.targets()));
    return targets;
  }
}
