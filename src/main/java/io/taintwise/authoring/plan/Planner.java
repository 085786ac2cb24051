package io.taintwise.authoring.plan;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Result;
import io.taintwise.engine.Slot;
import io.taintwise.engine.Snapshot;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Taint;
import io.taintwise.fact.Tainted;
import io.taintwise.fact.Target;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Compares two evaluations. */
public final class Planner {
  /** Today's state, taken at one moment. Planning from it touches the evaluation no more. */
  public record Baseline(Result result, Snapshot snapshot, RuleSet rules) {
    public static Baseline of(Evaluation evaluation) {
      return new Baseline(evaluation.result(List.of()), evaluation.snapshot(), evaluation.rules());
    }
  }

  private Planner() {}

  public static Plan plan(Baseline today, Changes changes, RuleSet rules) {
    try (Evaluation changed = changes.applyTo(today.snapshot()).open(rules)) {
      if (today.result().targets().isEmpty() && changed.inquiry().facts(Target.class).isEmpty()) {
        throw new Refusal(
            Refusal.Cause.INVALID,
            "there is no Cluster and no Node, so any change would look harmless");
      }
      return between(today.result(), changed);
    }
  }

  public static Plan between(Result before, Evaluation changed) {
    Result after = changed.result(List.of());
    Map<Slot, Decision> old = evictions(before);
    Map<Slot, Decision> all = evictions(after);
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
                    new Plan.Moved(each, requireNonNull(requireNonNull(old.get(slot(each))).at())))
            .toList();
    Set<String> wasStopped =
        before.decisions().stream().filter(Planner::stops).map(Decision::id).collect(toSet());
    Impact impact = new Impact(changed, before, after, added, all.keySet());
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
        impact.stranded(),
        impact.applicationsLost(),
        impact.budgetsBypassed(),
        impact.notes(),
        after.warnings());
  }

  private static boolean stops(Decision decision) {
    return decision.action() == Action.HOLD || decision.action() == Action.KEEP;
  }

  private static Slot slot(Decision decision) {
    return new Slot(decision.target(), decision.workload());
  }

  private static Map<Slot, Decision> evictions(Result result) {
    return result.decisions().stream()
        .filter(each -> each.action() == Action.EVICT)
        .collect(toMap(Planner::slot, each -> each));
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
