package io.taintwise.analysis.plan;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.Result;
import io.taintwise.engine.Snapshot;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.Target;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.Simulation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Compares a fleet with a change to the same fleet without. */
public final class Planner {
  private Planner() {}

  /** Leaves the simulation changed. */
  public static Plan plan(Simulation fleet, FleetChange change) {
    return plan(fleet.state().result(List.of()), fleet, change);
  }

  /**
   * Plans a change that comes with other rules, and closes the simulation to make room for theirs.
   */
  public static Plan plan(Simulation today, FleetChange change, RuleSet newRules) {
    Result before = today.state().result(List.of());
    Snapshot snapshot = today.state().snapshot();
    today.close();
    try (Simulation changed = Simulation.of(snapshot, newRules)) {
      return plan(before, changed, change);
    }
  }

  private static Plan plan(Result before, Simulation fleet, FleetChange change) {
    change.applyTo(fleet);
    if (before.targets().isEmpty() && fleet.state().facts().all(Target.class).isEmpty()) {
      throw new Refusal(
          Refusal.Cause.INVALID,
          "there is no Cluster and no Node, so any change would look harmless");
    }
    return between(before, fleet);
  }

  public static Plan between(Result before, Simulation changed) {
    Result after = changed.state().result(List.of());
    Map<DecisionKey, Decision> old = evictions(before);
    Map<DecisionKey, Decision> all = evictions(after);
    List<Decision> added =
        byDeadline(
            all.entrySet().stream()
                .filter(each -> !old.containsKey(each.getKey()))
                .map(Map.Entry::getValue));
    List<Plan.Moved> moved =
        byDeadline(
                all.entrySet().stream()
                    .filter(
                        each ->
                            old.containsKey(each.getKey())
                                && !Objects.equals(
                                    old.get(each.getKey()).at(), each.getValue().at()))
                    .map(Map.Entry::getValue))
            .stream()
            .map(
                each ->
                    new Plan.Moved(each, requireNonNull(requireNonNull(old.get(keyOf(each))).at())))
            .toList();
    Set<String> wasStopped =
        before.decisions().stream().filter(Planner::stops).map(Decision::id).collect(toSet());
    Impact impact = new Impact(changed, before, after, added, all.keySet());
    Impact.Verdicts verdicts = impact.askRules();
    return new Plan(
        after.now(),
        before.revision(),
        after.revision(),
        Plan.Totals.of(before),
        Plan.Totals.of(after),
        taintsOnlyIn(after, before),
        taintsOnlyIn(before, after),
        added,
        moved,
        byDeadline(
            old.entrySet().stream()
                .filter(each -> !all.containsKey(each.getKey()))
                .map(Map.Entry::getValue)),
        after.decisions().stream()
            .filter(each -> stops(each) && !wasStopped.contains(each.id()))
            .toList(),
        impact.placementsLost(),
        verdicts.stranded(),
        verdicts.applications(),
        verdicts.budgets(),
        impact.notes(),
        after.warnings());
  }

  private static boolean stops(Decision decision) {
    return decision.action() == Action.HOLD || decision.action() == Action.KEEP;
  }

  private static DecisionKey keyOf(Decision decision) {
    return new DecisionKey(decision.target(), decision.workload());
  }

  private static Map<DecisionKey, Decision> evictions(Result result) {
    return result.decisions().stream()
        .filter(each -> each.action() == Action.EVICT)
        .collect(toMap(Planner::keyOf, each -> each));
  }

  private static List<Decision> byDeadline(Stream<Decision> evictions) {
    return evictions
        .sorted(
            comparing((Decision each) -> requireNonNull(each.at())).thenComparing(naturalOrder()))
        .toList();
  }

  private static List<Tainted> taintsOnlyIn(Result one, Result other) {
    Set<Map.Entry<Ref, Taint>> known =
        other.targets().stream()
            .flatMap(state -> state.taints().stream())
            .map(each -> Map.entry(each.target(), each.taint()))
            .collect(toSet());
    return one.targets().stream()
        .flatMap(state -> state.taints().stream())
        .filter(each -> !known.contains(Map.entry(each.target(), each.taint())))
        .toList();
  }
}
