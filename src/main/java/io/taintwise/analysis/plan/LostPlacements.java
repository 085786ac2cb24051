package io.taintwise.analysis.plan;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the targets on which workloads could be placed before a change, and which taints or
 * barriers block after it.
 */
final class LostPlacements {
  private LostPlacements() {}

  static List<Plan.Lost> between(Result before, Result after) {
    Map<Ref, Integer> earlier = new HashMap<>();
    IntStream.range(0, before.placements().size())
        .forEach(
            index ->
                before
                    .placements()
                    .get(index)
                    .workloads()
                    .forEach(workload -> earlier.put(workload, index)));
    Map<List<Ref>, List<Ref>> byTargets = new HashMap<>();
    for (Placement placement : after.placements()) {
      placement.workloads().stream()
          .filter(earlier::containsKey)
          .collect(groupingBy(workload -> requireNonNull(earlier.get(workload))))
          .forEach(
              (index, workloads) -> {
                Set<Ref> lost = blocked(placement);
                lost.removeAll(blocked(before.placements().get(index)));
                if (!lost.isEmpty()) {
                  byTargets
                      .computeIfAbsent(lost.stream().sorted().toList(), first -> new ArrayList<>())
                      .addAll(workloads);
                }
              });
    }
    return byTargets.entrySet().stream()
        .map(each -> new Plan.Lost(each.getValue().stream().sorted().toList(), each.getKey()))
        .sorted(comparing(lost -> lost.workloads().get(0)))
        .toList();
  }

  private static Set<Ref> blocked(Placement placement) {
    return placement.blocked().stream()
        .flatMap(each -> each.targets().stream())
        .collect(Collectors.toCollection(HashSet::new));
  }
}
