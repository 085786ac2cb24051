package io.taintwise.analysis.plan;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.FactReader;
import io.taintwise.engine.Result;
import io.taintwise.engine.Snapshot;
import io.taintwise.engine.taint.TaintSpreads;
import io.taintwise.fact.derived.plan.StartupTime;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.PodDisruptionBudget;
import io.taintwise.fact.object.Target;
import io.taintwise.fact.object.Template;
import io.taintwise.fact.outcome.Cap;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.Times;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.Forecast;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.WorkloadIndex;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a fleet with a change to the same fleet without, each played forward. */
public final class Planner {
  private Planner() {}

  /** Plans a change under the current rules. The simulation is left changed. */
  public static Plan plan(Simulation fleet, FleetChange change, Duration length) {
    refuseEmpty(fleet, change);
    return between(Baseline.of(fleet, length), fleet, change);
  }

  /**
   * Plans a change that comes with other rules, and closes the simulation to make room for theirs.
   */
  public static Plan plan(Simulation today, FleetChange change, Duration length, RuleSet newRules) {
    refuseEmpty(today, change);
    Baseline baseline = Baseline.of(today, length);
    Snapshot snapshot = today.state().snapshot();
    today.close();
    try (Simulation changed = Simulation.of(snapshot, newRules)) {
      return between(baseline, changed, change);
    }
  }

  private static void refuseEmpty(Simulation fleet, FleetChange change) {
    if (fleet.state().targets().isEmpty()
        && change.objects().objects().values().stream()
            .noneMatch(each -> each.fact() instanceof Target)) {
      throw new Refusal(
          Refusal.Cause.INVALID,
          "there is no Cluster and no Node, so any change would look harmless");
    }
  }

  /**
   * Applies the change, plays it forward, and compares that with the baseline. The simulation is
   * left changed.
   */
  public static Plan between(Baseline baseline, Simulation fleet, FleetChange change) {
    Result before = baseline.today();
    FleetChange.Applied applied = change.applyTo(fleet);
    Result after = fleet.state().result(List.of());
    List<Warning> undone = warningsGiven(applied.undone(), fleet, after);
    List<Warning> unchecked = warningsGiven(ChangeFacts.of(fleet, change, applied), fleet, after);
    Forecast.Start start =
        new Forecast.Start(
            baseline.down(),
            applied.removed(),
            applied.submitted().stream()
                .filter(Template.class::isInstance)
                .map(Template.class::cast)
                .toList(),
            new WorkloadIndex(fleet),
            null);
    Forecast decided = Forecast.of(fleet, start, baseline.length(), Forecast.Actor.TAINTWISE);
    List<Tainted> lastTaints = taintsOf(fleet.state().targets());
    List<Decision> lastStopped = decided.remainingHoldsAndKeeps(fleet);
    Forecast real = decided;
    if (decided.sawAdvice()) {
      fleet.rollBack();
      change.applyTo(fleet);
      real = Forecast.of(fleet, start, baseline.length(), Forecast.Actor.STOCK_CONTROLLERS);
    }
    List<Decision> stopped = stopped(baseline, after, lastStopped);
    Set<String> waitingAnyway = baseline.stopped().stream().map(Decision::id).collect(toSet());
    Impact impact =
        Impact.between(baseline.real(), real, applied.submitted(), start.workloads(), fleet);
    Impact enforced =
        decided.sawAdvice()
            ? Impact.between(
                baseline.decided(), decided, applied.submitted(), start.workloads(), fleet)
            : impact;
    return new Plan(
        after.now(),
        before.revision(),
        after.revision(),
        Plan.Totals.of(before),
        Plan.Totals.of(after),
        taintsOnlyIn(after, lastTaints, before, baseline.taints()),
        taintsOnlyIn(before, baseline.taints(), after, lastTaints).stream()
            .filter(each -> !applied.removed().contains(each.target()))
            .toList(),
        onlyIn(decided, baseline.decided()),
        moved(baseline, decided),
        onlyIn(baseline.decided(), decided),
        stopped,
        LostPlacements.between(before, after),
        impact,
        enforced.equals(impact) ? null : enforced,
        decided.cutOffAt() == null
            ? 0
            : lastStopped.stream()
                .filter(
                    each ->
                        each.workload() != null
                            && each.until() != null
                            && !waitingAnyway.contains(each.id()))
                .count(),
        undone,
        notes(fleet, baseline, real),
        warnings(
            after,
            Stream.of(
                    real.caveats(),
                    fleet.supposing(
                        TaintSpreads.in(fleet.state()),
                        () -> fleet.state().facts().all(Warning.class)))
                .flatMap(Collection::stream),
            Stream.of(undone, change.objects().warnings(), unchecked)
                .flatMap(List::stream)
                .toList(),
            applied.removed()));
  }

  /** Those that the rules add when they are told these facts about the change. */
  private static List<Warning> warningsGiven(List<?> facts, Simulation fleet, Result after) {
    Set<Warning> known = Set.copyOf(after.warnings());
    return fleet.supposing(facts, () -> fleet.state().facts().all(Warning.class)).stream()
        .filter(each -> !known.contains(each))
        .sorted()
        .toList();
  }

  /** By time. */
  static List<Decision> onlyIn(Forecast one, Forecast other) {
    return byTime(
        one.evictions().values().stream()
            .filter(each -> !other.evictions().containsKey(each.key())));
  }

  private static List<Decision> byTime(Stream<Decision> evictions) {
    return evictions
        .sorted(
            comparing((Decision each) -> requireNonNull(each.at())).thenComparing(naturalOrder()))
        .toList();
  }

  private static List<Plan.Moved> moved(Baseline baseline, Forecast with) {
    Map<DecisionKey, Decision> old = baseline.decided().evictions();
    Set<DecisionKey> decidedToday =
        baseline.today().decisions().stream()
            .filter(each -> each.action() == Action.EVICT)
            .map(Decision::key)
            .collect(toSet());
    Set<DecisionKey> queued =
        baseline.today().decisions().stream()
            .filter(
                each ->
                    each.action() == Action.HOLD
                        && each.causes().stream().allMatch(Cap.class::isInstance))
            .map(Decision::key)
            .collect(toSet());
    return byTime(
            with.evictions().values().stream()
                .filter(
                    each -> !Objects.equals(old.getOrDefault(each.key(), each).at(), each.at())))
        .stream()
        .map(
            each ->
                new Plan.Moved(
                    each,
                    requireNonNull(requireNonNull(old.get(each.key())).at()),
                    !decidedToday.contains(each.key()),
                    queued.contains(each.key())))
        .toList();
  }

  /** Those right after the change, and those that come later and last. */
  private static List<Decision> stopped(Baseline baseline, Result after, List<Decision> last) {
    Set<List<Object>> seen =
        Stream.concat(baseline.today().decisions().stream(), baseline.stopped().stream())
            .map(Planner::sameness)
            .collect(Collectors.toCollection(HashSet::new));
    return Stream.concat(after.decisions().stream(), last.stream())
        .filter(
            each ->
                (each.action() == Action.HOLD || each.action() == Action.KEEP)
                    && seen.add(sameness(each)))
        .sorted()
        .toList();
  }

  private static List<Object> sameness(Decision decision) {
    return Arrays.asList(
        decision.key(),
        decision.action(),
        decision.held(),
        decision.held() == Action.EVICT ? null : decision.taint());
  }

  /** Those that only one side has, right after the change or at the end. */
  private static List<Tainted> taintsOnlyIn(
      Result one, List<Tainted> oneLater, Result other, List<Tainted> otherLater) {
    Map<Map.Entry<Ref, Taint>, Tainted> found = new LinkedHashMap<>();
    BiConsumer<List<Tainted>, List<Tainted>> compare =
        (own, others) -> {
          Set<Map.Entry<Ref, Taint>> known =
              others.stream().map(each -> Map.entry(each.target(), each.taint())).collect(toSet());
          own.stream()
              .filter(each -> !known.contains(Map.entry(each.target(), each.taint())))
              .forEach(each -> found.putIfAbsent(Map.entry(each.target(), each.taint()), each));
        };
    compare.accept(taintsOf(one.targets()), taintsOf(other.targets()));
    compare.accept(oneLater, otherLater);
    return found.values().stream().sorted(comparing(Tainted::target)).toList();
  }

  static List<Tainted> taintsOf(List<Result.TargetState> targets) {
    return targets.stream().flatMap(state -> state.taints().stream()).toList();
  }

  /**
   * A warning at the end is left out if one of the same object and field is there from the start.
   */
  private static List<Warning> warnings(
      Result after, Stream<Warning> atEnd, List<Warning> aboutChange, Set<Ref> removed) {
    Set<List<String>> told =
        after.warnings().stream()
            .filter(each -> !each.object().isEmpty())
            .map(each -> List.of(each.object(), each.field()))
            .collect(toSet());
    Set<String> gone = removed.stream().map(Ref::toString).collect(toSet());
    return Stream.of(
            after.warnings().stream(),
            aboutChange.stream(),
            atEnd.filter(each -> !told.contains(List.of(each.object(), each.field()))))
        .flatMap(each -> each)
        .filter(each -> !gone.contains(each.object()))
        .distinct()
        .sorted()
        .toList();
  }

  /** What every forecast of this fleet takes for granted. */
  public static List<String> assumptions(Simulation fleet, Duration length) {
    FactReader facts = fleet.state().facts();
    List<String> notes =
        new ArrayList<>(
            List.of(
                "Played forward for "
                    + Times.written(length)
                    + " at most."
                    + facts.all(StartupTime.class).stream()
                        .map(StartupTime::duration)
                        .max(naturalOrder())
                        .map(
                            time ->
                                " A replacement counts as Ready "
                                    + Times.written(time)
                                    + " after it lands.")
                        .orElse("")
                    + " No autoscaler adds a node, and no pod preempts another."));
    if (facts.all(PodDisruptionBudget.class).isEmpty()) {
      notes.add("The input held no disruption budgets, so none was checked.");
    }
    List<String> clockRules = fleet.state().rules().authorsClockRules();
    if (!clockRules.isEmpty()) {
      notes.add(
          "These rules read the clock, and were asked only at known deadlines and at the end: "
              + String.join(", ", clockRules)
              + ".");
    }
    if (!fleet.state().rules().paths().of("Pod").isEmpty()) {
      notes.add(
          "A replacement keeps the paths, createdAt, restarts and conditions of the pod that it replaces.");
    }
    return notes;
  }

  private static List<String> notes(Simulation fleet, Baseline baseline, Forecast real) {
    List<String> notes = new ArrayList<>(assumptions(fleet, baseline.length()));
    if (real.cutOffAt() != null) {
      notes.add(
          "There were too many steps to follow past "
              + real.cutOffAt()
              + ". The gates count the evictions that were still held then, but their landings are missing.");
    }
    return notes;
  }
}
