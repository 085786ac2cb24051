package io.taintwise.service.shadow;

import io.taintwise.analysis.plan.Baseline;
import io.taintwise.analysis.plan.Plan;
import io.taintwise.analysis.plan.Planner;
import io.taintwise.analysis.replay.Replay;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Snapshot;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.ProblemJson;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Rulebook;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.Log;
import io.taintwise.service.reload.ObjectRereader;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.state.SimulationThread;
import io.taintwise.service.store.Event;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.FleetUpdate;
import io.taintwise.simulation.Forecast;
import io.taintwise.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A second set of rules and policies that decides beside the real one. It has a simulation and a
 * thread of its own, which is told what the service is told, so nothing that it does reaches a real
 * decision.
 */
public final class Shadow extends SimulationThread {
  private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

  private final Rulebook rulebook;
  private final ObjectRereader rereader;
  private final Supplier<Sources> disk;
  private final ShadowDifferences differences = new ShadowDifferences();
  private RuleSet realRules;
  private @Nullable RuleSet triedWith;
  private Instant triedAt = Instant.MIN;
  private long comparedVersion = -1;
  private volatile List<Problem> errors = List.of();

  /** {@code disk} reads the shadow's own files, which lie over those in force. */
  public Shadow(Fleet fleet, Rulebook rulebook, ObjectRereader rereader, Supplier<Sources> disk) {
    super("shadow", fleet);
    realRules = fleet.rules();
    this.rulebook = rulebook;
    this.rereader = rereader;
    this.disk = disk;
  }

  /** Why it decides nothing; empty while it does. */
  public List<Problem> errors() {
    return errors;
  }

  /** How many taints and evictions differ now. */
  public Map<Replay.Change, Long> counts() {
    return differences.counts();
  }

  /** Catches up, and logs what has begun or ceased to differ. */
  public CompletableFuture<Void> step(boolean filesChanged) {
    return CompletableFuture.runAsync(
        () -> {
          triedWith = filesChanged ? null : triedWith;
          guarded(this::compare);
        },
        thread);
  }

  /** The difference, with both sides played forward. */
  public CompletableFuture<Plan> plan() {
    return CompletableFuture.supplyAsync(
        () -> guarded(this::plan).orElseThrow(this::whyNoPlan), thread);
  }

  private Refusal whyNoPlan() {
    return errors.isEmpty()
        ? new Refusal(Refusal.Cause.UNAVAILABLE, "there are no real decisions to compare with")
        : new Refusal(Refusal.Cause.INVALID, errors);
  }

  /** Empty if either side decides nothing. */
  @SuppressWarnings("ReferenceEquality") // Each reload makes a new instance.
  private <T> Optional<T> guarded(Function<Simulation, T> work) {
    Instant now;
    try {
      now = fleet.read(Evaluation::now);
    } catch (Refusal undecided) {
      return Optional.empty();
    }
    try {
      if (triedWith != fleet.rules() || (kept == null && now.isAfter(triedAt.plus(RETRY_AFTER)))) {
        triedAt = now;
        load();
      }
      return Optional.ofNullable(kept).map(work);
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError fault) {
      fail(
          fault instanceof Refusal refusal
              ? refusal.problems()
              : List.of(Problem.of("the shadow set failed: " + fault)));
      return Optional.empty();
    }
  }

  private void load() {
    drop();
    triedWith = fleet.rules();
    RuleSet rules = rulebook.load(triedWith.sources().beneath(disk.get()));
    rereader.provide(rules.paths());
    Fleet.Fork fork = fleet.fork();
    follow(fork, () -> Simulation.of(fork.snapshot().withoutPoliciesOverriddenBy(rules), rules));
    realRules = fork.rules();
    comparedVersion = -1;
    errors = List.of();
  }

  private void fail(List<Problem> problems) {
    drop();
    differences.clear();
    if (!problems.equals(errors)) {
      errors = problems;
      Log.error("the shadow set decides nothing", problems);
      fleet.log(Event.of(Event.Type.SHADOW_FAILED, Map.of("errors", ProblemJson.all(problems))));
    }
  }

  private boolean compare(Simulation shadow) {
    record Real(FleetUpdate update, List<Decision> decisions, long version) {}
    // Both are read at one moment, or a write in between would pass for a difference.
    Real real = fleet.read(state -> new Real(takeChanges(), realDecisions(state), fleet.version()));
    if (!shadow.takeIn(real.update()).isEmpty() || real.version() != comparedVersion) {
      List<Event> events = differences.update(real.decisions(), shadow);
      if (!events.isEmpty()) {
        fleet.log(events.toArray(Event[]::new));
      }
    }
    comparedVersion = real.version();
    return true;
  }

  private List<Decision> realDecisions(Evaluation state) {
    return fleet.version() == comparedVersion
        ? differences.real()
        : state.decisions().filter(ShadowDifferences::counts).toList();
  }

  private Plan plan(Simulation shadow) {
    record Real(FleetUpdate update, Snapshot snapshot) {}
    Real real = fleet.read(state -> new Real(takeChanges(), state.snapshot()));
    shadow.takeIn(real.update());
    comparedVersion = -1;
    Baseline baseline;
    try (Simulation today = Simulation.of(real.snapshot(), realRules)) {
      baseline = Baseline.of(today, Forecast.USUAL_LENGTH);
    }
    Plan plan = Planner.between(baseline, shadow, FleetChange.NONE);
    shadow.rollBack();
    return plan;
  }
}
