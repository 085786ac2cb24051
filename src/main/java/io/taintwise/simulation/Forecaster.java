package io.taintwise.simulation;

import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Origin;
import io.taintwise.fact.derived.plan.BypassedBudget;
import io.taintwise.fact.derived.plan.StartupTime;
import io.taintwise.fact.object.Occupied;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.outcome.Restraint;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.ManifestObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Runs a simulation from one deadline to the next, carrying out the evictions that fall due. */
final class Forecaster {
  /**
   * A cap that lets a few of many evictions go in each period costs their product. This is some
   * seconds' worth.
   */
  private static final long MOST_WORK = 4_000_000;

  /** A taint of our own making stands for the removal, since every eviction names one. */
  private static final Taint REMOVED = new Taint("taintwise/removed", "", Effect.NO_EXECUTE);

  private final Simulation fleet;
  private final Evaluation state;
  private final Forecast.Start change;
  private final Instant start;
  private final Instant end;
  private final boolean stock;
  private final Map<DecisionKey, Decision> evictions = new LinkedHashMap<>();

  /** Evictions that are carried out, or that are the next turn of a loop. */
  private final Set<DecisionKey> settled = new HashSet<>();

  /** The decisions that are followed and may lead on, by key. */
  private final Map<DecisionKey, List<Decision>> open = new LinkedHashMap<>();

  private final Set<String> writtenTaints = new HashSet<>();
  private Instant next = Instant.MAX;
  private boolean sawAdvice;
  private long work;

  Forecaster(Simulation fleet, Forecast.Start change, Duration length, Forecast.Actor actor) {
    this.change = change;
    this.fleet = fleet;
    state = fleet.state();
    start = fleet.now();
    end = start.plus(length);
    stock = actor == Forecast.Actor.STOCK_CONTROLLERS;
  }

  Forecast run() {
    Map<Ref, Optional<ManifestObject>> replaced = new HashMap<>(fleet.originals());
    replaced
        .keySet()
        .removeIf(
            ref ->
                !(state.objects().get(ref) != null
                    && requireNonNull(state.objects().get(ref)).fact() instanceof Workload));
    ReadyLog ready =
        new ReadyLog(
            state.facts().all(StartupTime.class).stream()
                .map(StartupTime::duration)
                .max(naturalOrder())
                .orElse(Duration.ZERO));
    Replacements replacements =
        new Replacements(
            fleet,
            change.followed() != null
                ? change.followed().unplaced()
                : change.workloads().unplaced(),
            ready);
    BudgetStatuses budgets = new BudgetStatuses(fleet, change.workloads(), ready);
    List<WorkloadLanding> templates;
    try {
      change.templates().stream()
          .filter(each -> each.pods() != null && each.pods().replicas() == 0)
          .flatMap(each -> WorkloadLanding.podsOf(fleet, each.ref()).stream())
          .forEach(pod -> replacements.stop(pod, start));
      play(change.removed(), replacements, budgets);
      templates =
          change.templates().isEmpty() ? List.of() : WorkloadLanding.all(fleet, change.templates());
    } finally {
      replacements.finish();
    }
    openDecisions()
        .filter(each -> each.action() == Action.EVICT)
        .forEach(each -> evictions.put(each.key(), each));
    Map<Move.Key, Move> moves = new LinkedHashMap<>(replacements.moves());
    Set<Warning> warnings = new TreeSet<>(replacements.caveats());
    for (WorkloadLanding each : templates) {
      moves.put(
          new Move.Key(each.workload(), null),
          new Move(each.workload(), null, each.landing(), false));
      warnings.addAll(each.caveats());
    }
    return new Forecast(
        evictions,
        moves,
        replacements.unreplaced(),
        replacements.fitNowhere(),
        new Availability(fleet, change, start, replaced, ready.changes()).setbacks(),
        fleet.supposing(budgets.disruptions(), () -> state.facts().all(BypassedBudget.class)),
        settled,
        warnings,
        sawAdvice,
        work > MOST_WORK ? fleet.now() : null);
  }

  private Stream<Decision> openDecisions() {
    return open.entrySet().stream()
        .filter(each -> !settled.contains(each.getKey()))
        .flatMap(each -> each.getValue().stream());
  }

  private void follow(List<Decision> ofOneKey) {
    if (ofOneKey.stream().anyMatch(Decision::hasFutureEffect)) {
      open.put(ofOneKey.get(0).key(), ofOneKey);
    }
  }

  private void advanceTo(Instant time) {
    for (Evaluation.Change each : fleet.advanceTo(time)) {
      each.before().forEach(decision -> open.remove(decision.key()));
      follow(each.after());
    }
  }

  private void play(Set<Ref> removed, Replacements replacements, BudgetStatuses budgets) {
    fleet.beginRemembering(end);
    if (change.followed() != null) {
      change.followed().decisions().forEach(key -> follow(state.decisionsIn(key)));
    } else {
      state.decisions().forEach(each -> follow(state.decisionsIn(each.key())));
    }
    List<Decision> displaced = displacedFrom(removed);
    displaced.forEach(this::note);
    while (true) {
      boolean changed = stock && writeOverruledTaints();
      List<Decision> due =
          changed ? List.of() : Stream.concat(displaced.stream(), due().stream()).sorted().toList();
      if (!changed) {
        displaced = List.of();
        changed = replacements.carryOut(due);
      }
      work += state.targets().size() + 10L * replacements.waiting();
      if (changed) {
        budgets.update(replacements.atStart());
        advanceTo(fleet.now());
        settled.addAll(replacements.noticeLoops());
        continue;
      }
      Instant time =
          Times.earlier(Times.earlier(next, budgets.next().orElse(null)), replacements.nextReady());
      // Nothing says when an author's rule that reads the clock will change its mind.
      time =
          time.isAfter(end)
                  && fleet.now().isBefore(end)
                  && !state.rules().authorsClockRules().isEmpty()
              ? end
              : time;
      if (time.isAfter(end) || work > MOST_WORK) {
        work = time.isAfter(end) ? 0 : work;
        return;
      }
      budgets.refresh(time);
      replacements.finishStarting(time);
      advanceTo(time);
    }
  }

  /** Also finds when something next happens. */
  private List<Decision> due() {
    Instant now = fleet.now();
    next = Instant.MAX;
    List<Decision> due = new ArrayList<>();
    for (Decision decision : openDecisions().toList()) {
      work++;
      sawAdvice |= decision.advisory();
      Decision real =
          stock && decision.advisory() && decision.workload() != null
              ? overruling(decision)
              : decision;
      if (real.isDue(now)) {
        due.add(note(real));
      }
      next = Times.isLater(real.at(), now) ? Times.earlier(next, real.at()) : next;
      next = Times.isLater(real.until(), now) ? Times.earlier(next, real.until()) : next;
    }
    return due;
  }

  /** One that a window or a cap held back happens later than its deadline. */
  private Decision note(Decision eviction) {
    settled.add(eviction.key());
    evictions.putIfAbsent(
        eviction.key(), fleet.now().equals(start) ? eviction : eviction.dueAt(fleet.now()));
    return eviction;
  }

  private Decision overruling(Decision advice) {
    Eviction eviction = ((Restraint) advice.causes().get(0)).eviction();
    return Decision.evict(
        advice.about(),
        requireNonNullElse(eviction.at(), fleet.now()),
        eviction.purgeMode(),
        new Origin(
            eviction.by(),
            eviction.policy(),
            state.facts().supports(eviction).get(0).rule(),
            eviction.reason()),
        List.of(eviction));
  }

  /** Returns whether there were any. */
  private boolean writeOverruledTaints() {
    List<Decision> overruled =
        openDecisions()
            .filter(
                each ->
                    each.advisory()
                        && each.held() == Action.ADD_TAINT
                        && !writtenTaints.contains(each.id()))
            .toList();
    for (Decision each : overruled) {
      writtenTaints.add(each.id());
      fleet.edit(TargetEdit.taint(Targets.of(each.target()), each.taint().toString()), fleet.now());
    }
    return !overruled.isEmpty();
  }

  /** No rule decides this and no guard can hold it: what runs on a target goes with it. */
  private List<Decision> displacedFrom(Set<Ref> removed) {
    return removed.stream()
        .flatMap(target -> change.workloads().on(target).stream())
        .distinct()
        .map(workload -> requireNonNull(state.objects().get(workload.ref())))
        .flatMap(
            object ->
                object.facts(Occupied.class).stream()
                    .map(Occupied::target)
                    .distinct()
                    .filter(removed::contains)
                    .map(
                        target ->
                            Decision.evict(
                                new Decision.Subject(object.ref(), target, object.uid(), REMOVED),
                                start,
                                null,
                                new Origin(
                                    target.kind().equals("Node") ? "kubernetes" : "karmada",
                                    null,
                                    "--remove",
                                    target + " is removed"),
                                List.of())))
        .toList();
  }
}
