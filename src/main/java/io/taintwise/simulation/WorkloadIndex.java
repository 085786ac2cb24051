package io.taintwise.simulation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.taintwise.engine.FactReader;
import io.taintwise.fact.derived.guards.Allowance;
import io.taintwise.fact.derived.plan.PartOfApplication;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.PodDisruptionBudget;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pods and bindings of a fleet by target and by application, as they were when it was
 * made. Forecasts that start from the same workloads share one.
 */
public final class WorkloadIndex {
  private final Simulation fleet;
  private final Map<Ref, List<Workload>> byTarget = new HashMap<>();
  private final List<Workload> unplaced = new ArrayList<>();
  private final Map<String, List<PodDisruptionBudget>> budgets;
  private final Map<Ref, Allowance> allowances;

  /** By namespace. The rules are asked about one only when it is needed. */
  private final Map<String, List<Workload>> unsorted = new HashMap<>();

  private final Map<Ref, PartOfApplication> parts = new HashMap<>();
  private final Map<Ref, List<PartOfApplication>> members = new HashMap<>();

  public WorkloadIndex(Simulation fleet) {
    this.fleet = fleet;
    fleet.scheduler().prepare();
    FactReader facts = fleet.state().facts();
    for (ManifestObject object : fleet.state().objects().values()) {
      if (object.fact() instanceof Pod pod) {
        add(
            pod,
            pod.node() == null ? List.of() : List.of(pod.node()),
            !pod.finished() && !pod.terminating());
      } else if (object.fact() instanceof Binding binding) {
        add(binding, binding.state().replicas().keySet(), !binding.terminating());
      }
    }
    budgets =
        facts.all(PodDisruptionBudget.class).stream()
            .collect(groupingBy(PodDisruptionBudget::namespace));
    allowances =
        facts.all(Allowance.class).stream()
            .collect(toMap(Allowance::budget, each -> each, (one, other) -> one));
  }

  private void add(Workload workload, Collection<Ref> targets, boolean needsOne) {
    unsorted.computeIfAbsent(workload.namespace(), first -> new ArrayList<>()).add(workload);
    targets.forEach(
        target -> byTarget.computeIfAbsent(target, first -> new ArrayList<>()).add(workload));
    if (targets.isEmpty() && needsOne) {
      unplaced.add(workload);
    }
  }

  public List<Workload> on(Ref target) {
    return byTarget.getOrDefault(target, List.of());
  }

  /** Whether nothing runs on any target of this kind. */
  public boolean isEmpty(String targetKind) {
    return byTarget.keySet().stream().noneMatch(each -> each.kind().equals(targetKind));
  }

  /** Those that wait for a target. */
  public List<Workload> unplaced() {
    return unplaced;
  }

  /** Asks the rules about the applications of these workloads in one go, which is quicker. */
  public void lookUp(Collection<Ref> workloads) {
    List<Workload> asked =
        workloads.stream()
            .map(each -> unsorted.remove(each.namespace()))
            .filter(Objects::nonNull)
            .flatMap(List::stream)
            .toList();
    if (!asked.isEmpty()) {
      parts.putAll(Applications.of(fleet, asked));
    }
    for (Workload each : asked) {
      PartOfApplication part = parts.get(each.ref());
      if (part != null) {
        PartOfApplication own = new PartOfApplication(each, part.application(), part.controller());
        members.computeIfAbsent(part.application(), first -> new ArrayList<>()).add(own);
      }
    }
  }

  /** Asks the rules about every workload. */
  public Set<Ref> applications() {
    lookUp(unsorted.values().stream().map(each -> each.get(0).ref()).toList());
    return members.keySet();
  }

  /** Null for a workload that belongs to none. */
  @Nullable PartOfApplication partOf(Ref workload) {
    if (unsorted.containsKey(workload.namespace())) {
      lookUp(List.of(workload));
    }
    return parts.get(workload);
  }

  /** The workload itself if it belongs to none. */
  public Ref applicationOf(Ref workload) {
    PartOfApplication part = partOf(workload);
    return part == null ? workload : part.application();
  }

  /** Those that {@link #applicationOf} has given this application for, and their peers. */
  public List<PartOfApplication> membersOf(Ref application) {
    return members.getOrDefault(application, List.of());
  }

  /** The targets on which a workload has Ready replicas, unless they are down, with how many. */
  public static Map<Ref, Long> readyOf(Workload workload) {
    return ReadyChange.readyOf(workload);
  }

  List<PodDisruptionBudget> budgetsIn(String namespace) {
    return budgets.getOrDefault(namespace, List.of());
  }

  @Nullable Allowance allowanceOf(Ref budget) {
    return allowances.get(budget);
  }
}
