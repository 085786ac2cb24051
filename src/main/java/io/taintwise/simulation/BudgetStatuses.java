package io.taintwise.simulation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.taintwise.fact.derived.plan.Disruption;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.PodDisruptionBudget;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Gives disruption budgets the newer statuses that they would get as replacements become Ready.
 * Without those, a guard would wait for ever.
 */
final class BudgetStatuses {
  private final Simulation fleet;
  private final ReadyLog ready;
  private final Map<String, List<PodDisruptionBudget>> byNamespace;
  private final Map<PodDisruptionBudget, List<ReadyChange>> changes = new HashMap<>();
  private final NavigableMap<Instant, Set<PodDisruptionBudget>> coming = new TreeMap<>();
  private int seen;

  BudgetStatuses(Simulation fleet, ReadyLog ready) {
    this.fleet = fleet;
    this.ready = ready;
    byNamespace =
        fleet.state().facts().all(PodDisruptionBudget.class).stream()
            .collect(groupingBy(PodDisruptionBudget::namespace));
  }

  /** Takes in what the log has gained. {@code workloads} has the pods that it names. */
  void update(Map<Ref, Workload> workloads) {
    for (; seen < ready.changes().size(); seen++) {
      ReadyChange change = ready.changes().get(seen);
      for (PodDisruptionBudget budget :
          byNamespace.getOrDefault(change.workload().namespace(), List.of())) {
        if (workloads.get(change.workload()) instanceof Pod pod
            && budget.selector().matches(pod.labels())) {
          changes.computeIfAbsent(budget, first -> new ArrayList<>()).add(change);
          if (change.replicas() > 0) {
            coming.computeIfAbsent(change.at(), first -> new HashSet<>()).add(budget);
          }
        }
      }
    }
  }

  Optional<Instant> next() {
    return coming.isEmpty() ? Optional.empty() : Optional.of(coming.firstKey());
  }

  void refresh(Instant now) {
    SortedMap<Instant, Set<PodDisruptionBudget>> due = coming.headMap(now, true);
    due.values().stream()
        .flatMap(Set::stream)
        .distinct()
        .forEach(
            budget -> {
              long gained =
                  changes.getOrDefault(budget, List.of()).stream()
                      .filter(each -> !each.at().isAfter(now))
                      .mapToLong(ReadyChange::replicas)
                      .sum();
              ManifestObject object = fleet.state().objects().get(budget.ref());
              if (object != null) {
                fleet.put(
                    object.withFacts(
                        List.of(
                            new PodDisruptionBudget(
                                budget.ref(),
                                budget.selector(),
                                Math.max(0, budget.disruptionsAllowed() + gained),
                                now.toString()))));
              }
            });
    due.clear();
  }

  /** For each budget whose pods a NoExecute taint evicts, the worst moment. */
  List<Disruption> disruptions() {
    List<Disruption> found = new ArrayList<>();
    changes.forEach(
        (budget, own) -> {
          long missing = 0;
          long worst = 0;
          for (List<ReadyChange> together :
              own.stream().collect(groupingBy(ReadyChange::at, TreeMap::new, toList())).values()) {
            missing -= together.stream().mapToLong(ReadyChange::replicas).sum();
            worst =
                together.stream().anyMatch(ReadyChange::unasked) ? Math.max(worst, missing) : worst;
          }
          if (worst > 0) {
            found.add(new Disruption(budget, worst));
          }
        });
    return found;
  }
}
