package io.taintwise.analysis.plan;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.FactReader;
import io.taintwise.engine.Result;
import io.taintwise.engine.placement.Placement;
import io.taintwise.fact.derived.plan.BypassedBudget;
import io.taintwise.fact.derived.plan.Leaving;
import io.taintwise.fact.derived.plan.LostApplication;
import io.taintwise.fact.derived.plan.OpenTargets;
import io.taintwise.fact.derived.plan.Replicas;
import io.taintwise.fact.derived.plan.Stranded;
import io.taintwise.fact.object.Occupied;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.PodDisruptionBudget;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.simulation.Simulation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counts what a change does to workloads, and asks the rules in {@code plan/} what that comes to.
 */
final class Impact {
  record Verdicts(
      List<Ref> stranded, List<LostApplication> applications, List<BypassedBudget> budgets) {}

  private final Simulation changed;
  private final Result before;
  private final Result after;
  private final List<Decision> added;
  private final Set<DecisionKey> evicted;

  Impact(
      Simulation changed,
      Result before,
      Result after,
      List<Decision> added,
      Set<DecisionKey> evicted) {
    this.changed = changed;
    this.before = before;
    this.after = after;
    this.added = added;
    this.evicted = evicted;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>(List.of("Capacity at the destination is not modelled."));
    if (changed.state().facts().all(PodDisruptionBudget.class).isEmpty()) {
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

  Verdicts askRules() {
    List<Leaving> leaving =
        added.stream().map(each -> new Leaving((Eviction) each.causes().get(0))).toList();
    List<Object> facts = new ArrayList<>(leaving);
    Map<Ref, Long> earlier = otherTargets(before.placements(), before);
    otherTargets(after.placements(), after)
        .forEach(
            (workload, others) ->
                facts.add(
                    new OpenTargets(
                        workload, false, others, earlier.getOrDefault(workload, 1L) == 0)));
    otherTargets(changed.placementsOf(leaving.stream().map(Leaving::workload).toList()), after)
        .forEach((workload, others) -> facts.add(new OpenTargets(workload, true, others, false)));
    facts.addAll(replicas());
    FactReader found = changed.state().facts();
    return changed.supposing(
        facts,
        () ->
            new Verdicts(
                found.all(Stranded.class).stream().map(Stranded::workload).sorted().toList(),
                found.all(LostApplication.class).stream()
                    .sorted(comparing(LostApplication::application))
                    .toList(),
                found.all(BypassedBudget.class).stream()
                    .sorted(comparing(BypassedBudget::budget))
                    .toList()));
  }

  /** For each workload that is blocked or evicted somewhere, how many other targets there are. */
  private static Map<Ref, Long> otherTargets(List<Placement> placements, Result result) {
    Map<String, Long> targets =
        result.targets().stream()
            .collect(groupingBy(state -> state.target().ref().kind(), counting()));
    Map<Ref, List<Ref>> leaves =
        result.decisions().stream()
            .filter(each -> each.action() == Action.EVICT)
            .collect(groupingBy(Decision::subject, mapping(Decision::target, toList())));
    Map<Ref, Long> others = new HashMap<>();
    for (Placement placement : placements) {
      Set<Ref> blocked = blocked(placement);
      for (Ref workload : placement.workloads()) {
        List<Ref> left = leaves.getOrDefault(workload, List.of());
        long closed =
            blocked.size() + left.stream().filter(target -> !blocked.contains(target)).count();
        Stream.concat(blocked.stream().limit(1), left.stream())
            .findFirst()
            .ifPresent(
                any ->
                    others.put(
                        workload, Math.max(0, targets.getOrDefault(any.kind(), 0L) - closed)));
      }
    }
    return others;
  }

  private Collection<Replicas> replicas() {
    Set<DecisionKey> fresh =
        added.stream()
            .map(each -> new DecisionKey(each.target(), each.workload()))
            .collect(toSet());
    Set<String> namespaces =
        added.stream().map(each -> each.subject().namespace()).collect(toSet());
    Map<Object, Replicas> groups = new HashMap<>();
    for (ManifestObject object : changed.state().objects().values()) {
      if (object.fact() instanceof Workload workload && namespaces.contains(workload.namespace())) {
        Object group =
            workload instanceof Pod pod && !pod.owners().isEmpty()
                ? List.of(
                    pod.namespace(), pod.owners(), pod.labels(), pod.phase(), pod.terminating())
                : workload.ref();
        for (Occupied on : object.facts(Occupied.class)) {
          DecisionKey key = new DecisionKey(on.target(), object.ref());
          groups.merge(
              group,
              new Replicas(workload, 1, evicted.contains(key) ? 1 : 0, fresh.contains(key) ? 1 : 0),
              (one, other) ->
                  new Replicas(
                      one.sample(),
                      one.running() + other.running(),
                      one.evicted() + other.evicted(),
                      one.added() + other.added()));
        }
      }
    }
    return groups.values();
  }

  private static Set<Ref> blocked(Placement placement) {
    return placement.blocked().stream()
        .flatMap(each -> each.targets().stream())
        .collect(Collectors.toCollection(HashSet::new));
  }
}
