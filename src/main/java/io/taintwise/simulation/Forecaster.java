package io.taintwise.simulation;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Origin;
import io.taintwise.fact.derived.plan.BypassedBudget;
import io.taintwise.fact.object.Template;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.outcome.Restraint;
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
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs a simulation from one deadline to the next, carrying out the evictions that fall due. */
final class Forecaster {
  /**
   * Stops a forecast after a few seconds. A cap that releases many evictions slowly would otherwise
   * take evictions x periods steps.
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
  private final ReadyLog ready;
  private final Replacements replacements;
  private final BudgetStatuses budgets;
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
    ready = new ReadyLog(fleet.startupTime().orElse(Duration.ZERO));
    Forecast.Followed only = change.followed();
    List<Workload> unplaced = only != null ? only.unplaced() : change.workloads().unplaced();
    replacements = new Replacements(fleet, unplaced, ready);
    budgets = new BudgetStatuses(fleet, change.workloads(), ready);
  }

  Forecast run() {
    Map<Ref, Optional<ManifestObject>> replaced = new HashMap<>(fleet.originals());
    replaced.keySet().removeIf(ref -> !(fleet.factOf(ref) instanceof Workload));
    List<WorkloadLanding> templates;
    try {
      for (Template each : change.templates()) {
        if (each.pods() != null && each.pods().replicas() == 0) {
          WorkloadLanding.podsOf(fleet, each.ref()).forEach(replacements::scaleAway);
        }
      }
      play();
      templates =
          change.templates().isEmpty() ? List.of() : WorkloadLanding.all(fleet, change.templates());
    } finally {
      replacements.finish();
    }
    openDecisions()
        .filter(each -> each.action() == Action.EVICT)
        .forEach(each -> evictions.put(each.key(), each));
    for (WorkloadLanding each : templates) {
      replacements.record(new Move(each.workload(), null, each.landing(), false));
      replacements.caveats.addAll(each.caveats());
    }
    return new Forecast(
        evictions,
        replacements.moves,
        replacements.unreplaced,
        replacements.fitNowhere,
        new Availability(fleet, change, start, replaced, ready.changes()).setbacks(),
        fleet.factsGiven(budgets.disruptions(), BypassedBudget.class),
        settled,
        replacements.caveats,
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

  private void play() {
    fleet.beginRemembering(end);
    if (change.followed() != null) {
      change.followed().decisions().forEach(key -> follow(state.decisionsIn(key)));
    } else {
      state.decisions().forEach(each -> follow(state.decisionsIn(each.key())));
    }
    List<Decision> displaced = displacedByRemovals();
    displaced.forEach(this::note);
    while (true) {
      boolean changed = stock && writeOverruledTaints();
      if (!changed) {
        changed = replacements.carryOut(Stream.concat(displaced.stream(), due()).sorted().toList());
        displaced = List.of();
      }
      work += state.targets().size() + 10L * replacements.waiting();
      if (changed) {
        budgets.update(replacements.atStart);
        advanceTo(fleet.now());
        settled.addAll(replacements.noticeLoops());
        continue;
      }
      Instant time = Times.earlier(Times.earlier(next, budgets.next()), replacements.nextReady());
      time = Times.earlier(time, state.nextChange());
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
  private Stream<Decision> due() {
    Instant now = fleet.now();
    next = Instant.MAX;
    List<Decision> due = new ArrayList<>();
    for (Decision decision : openDecisions().toList()) {
      work++;
      sawAdvice |= decision.advisory();
      boolean overruled = stock && decision.advisory() && decision.workload() != null;
      Decision real = overruled ? overruling(decision) : decision;
      if (real.isDue(now)) {
        due.add(note(real));
      }
      next = Times.isLater(real.at(), now) ? Times.earlier(next, real.at()) : next;
      next = Times.isLater(real.until(), now) ? Times.earlier(next, real.until()) : next;
    }
    return due.stream();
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
    String rule = state.facts().supports(eviction).get(0).rule();
    Origin origin = new Origin(eviction.by(), eviction.policy(), rule, eviction.reason());
    Instant at = requireNonNullElse(eviction.at(), fleet.now());
    return Decision.evict(advice.about(), at, eviction.purgeMode(), origin, List.of(eviction));
  }

  /** Returns whether there were any. */
  private boolean writeOverruledTaints() {
    Predicate<Decision> overruled = each -> each.advisory() && each.held() == Action.ADD_TAINT;
    List<Decision> taints =
        openDecisions().filter(overruled.and(each -> !writtenTaints.contains(each.id()))).toList();
    for (Decision each : taints) {
      writtenTaints.add(each.id());
      TargetEdit.taint(Targets.of(each.target()), each.taint().toString())
          .applyTo(fleet, fleet.now());
    }
    return !taints.isEmpty();
  }

  /** No rule decides this and no guard can hold it: what runs on a target goes with it. */
  private List<Decision> displacedByRemovals() {
    List<Decision> displaced = new ArrayList<>();
    for (Ref target : change.removed()) {
      String by = target.kind().equals("Node") ? "kubernetes" : "karmada";
      Origin origin = new Origin(by, null, "--remove", target + " is removed");
      for (Workload each : change.workloads().on(target)) {
        String uid = fleet.find(each.ref()).uid();
        Decision.Subject subject = new Decision.Subject(each.ref(), target, uid, REMOVED);
        displaced.add(Decision.evict(subject, start, null, origin, List.of()));
      }
    }
    return displaced;
  }
}
