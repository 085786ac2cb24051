package io.taintwise.authoring.plan;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Placement;
import io.taintwise.engine.Result;
import io.taintwise.engine.Slot;
import io.taintwise.fact.Effect;
import io.taintwise.fact.Eviction;
import io.taintwise.fact.Occupied;
import io.taintwise.fact.Pod;
import io.taintwise.fact.PodDisruptionBudget;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Workload;
import io.taintwise.manifest.ManifestObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What new evictions and taints come to for applications, budgets and placements. */
final class Impact {
  private final Evaluation changed;
  private final Result before;
  private final Result after;
  private final List<Decision> added;
  private final Set<Slot> evicted;
  private final List<PodDisruptionBudget> budgets;

  Impact(Evaluation changed, Result before, Result after, List<Decision> added, Set<Slot> evicted) {
    this.changed = changed;
    this.before = before;
    this.after = after;
    this.added = added;
    this.evicted = evicted;
    budgets = changed.inquiry().facts(PodDisruptionBudget.class);
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>(List.of("Capacity at the destination is not modelled."));
    if (budgets.isEmpty()) {
      notes.add("The input held no disruption budgets, so none was checked.");
    }
    return notes;
  }

  List<Plan.Lost> placementsLost() {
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

  List<Ref> stranded() {
    List<Workload> leaving = added.stream().map(this::workloadOf).toList();
    Set<Ref> stranded = new TreeSet<>(withNoTarget(after.placements(), after));
    stranded.removeAll(withNoTarget(before.placements(), before));
    stranded.addAll(withNoTarget(changed.inquiry().placements(leaving, after.targets()), after));
    return List.copyOf(stranded);
  }

  /**
   * A target that a workload is being evicted from is no place for it, whatever the scheduler would
   * say.
   */
  private Set<Ref> withNoTarget(List<Placement> placements, Result result) {
    Map<String, Long> targets =
        result.targets().stream()
            .collect(groupingBy(state -> state.target().ref().kind(), counting()));
    Map<Ref, List<Ref>> leaves =
        result.decisions().stream()
            .filter(each -> each.action() == Action.EVICT)
            .collect(
                groupingBy(
                    Decision::subject, Collectors.mapping(Decision::target, Collectors.toList())));
    Set<Ref> none = new HashSet<>();
    for (Placement placement : placements) {
      Set<Ref> blocked = blocked(placement);
      for (Ref workload : placement.workloads()) {
        List<Ref> left = leaves.getOrDefault(workload, List.of());
        Stream.concat(blocked.stream().limit(1), left.stream())
            .findFirst()
            .filter(
                any ->
                    blocked.size()
                            + left.stream().filter(target -> !blocked.contains(target)).count()
                        >= targets.getOrDefault(any.kind(), 0L))
            .ifPresent(any -> none.add(workload));
      }
    }
    return none;
  }

  List<Plan.Application> applicationsLost() {
    Set<Ref> affected =
        added.stream().map(each -> applicationOf(workloadOf(each))).collect(toSet());
    Map<Ref, Integer> replicas = new TreeMap<>();
    for (ManifestObject object : changed.objects().values()) {
      if (object.fact() instanceof Workload workload
          && !(workload instanceof Pod pod && (pod.finished() || pod.terminating()))
          && affected.contains(applicationOf(workload))) {
        for (Occupied on : object.facts(Occupied.class)) {
          if (evicted.contains(new Slot(on.target(), object.ref()))) {
            replicas.merge(applicationOf(workload), 1, Integer::sum);
          } else {
            affected.remove(applicationOf(workload));
          }
        }
      }
    }
    return replicas.entrySet().stream()
        .filter(each -> affected.contains(each.getKey()))
        .map(each -> new Plan.Application(each.getKey(), each.getValue()))
        .toList();
  }

  List<Plan.Bypassed> budgetsBypassed() {
    Map<String, List<Workload>> pods =
        added.stream()
            .filter(each -> each.taint().effect() == Effect.NO_EXECUTE)
            .map(this::workloadOf)
            .filter(each -> each instanceof Pod pod && !pod.finished())
            .collect(groupingBy(Workload::namespace));
    return budgets.stream()
        .map(
            budget ->
                new Plan.Bypassed(
                    budget.ref(),
                    budget.disruptionsAllowed(),
                    pods.getOrDefault(budget.namespace(), List.of()).stream()
                        .filter(pod -> budget.selector().matches(pod.labels()))
                        .count()))
        .filter(each -> each.evicted() > each.allowed())
        .sorted(comparing(Plan.Bypassed::budget))
        .toList();
  }

  private Workload workloadOf(Decision eviction) {
    return ((Eviction) eviction.causes().get(0)).workload();
  }

  private static Ref applicationOf(Workload workload) {
    return workload instanceof Pod && !workload.owners().isEmpty()
        ? new Ref(
            workload.owners().get(0).kind(), workload.namespace(), workload.owners().get(0).name())
        : workload.ref();
  }

  private static Set<Ref> blocked(Placement placement) {
    return placement.blocked().stream()
        .flatMap(each -> each.targets().stream())
        .collect(Collectors.toCollection(HashSet::new));
  }
}
