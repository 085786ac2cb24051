package io.taintwise.service.reload;

import static java.util.stream.Collectors.toSet;

import io.taintwise.analysis.plan.Baseline;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.drools.RuleError;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.service.state.ChangeFeed;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.store.Event;
import io.taintwise.simulation.FleetUpdate;
import io.taintwise.simulation.Forecast;
import io.taintwise.simulation.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Tries a rule set on the facts held while the old one goes on deciding, and then switches at once.
 */
final class RuleTrial {
  private static final int MOST_ERRORS_TOLD = 10;

  private RuleTrial() {}

  /**
   * A forced trial leaves out the gates. {@code accepted} runs just before anyone can see the new
   * revision.
   */
  static void run(
      Fleet fleet,
      RuleSet candidate,
      List<ReloadGate.OnFacts> gates,
      boolean forced,
      Runnable accepted) {
    Event reloaded =
        Event.of(
            Event.Type.RELOADED,
            Json.object().put("previous", fleet.rules().revision()).put("forced", forced));
    Fleet.Fork fork = fleet.fork();
    Evaluation discarded = null;
    try (ChangeFeed changes = fork.changes()) {
      refuseClashes(candidate, fork.snapshot().objects().stream().map(ManifestObject::ref));
      WatchedTask<Baseline> today =
          forced || gates.isEmpty() ? null : new WatchedTask<>("baseline", () -> today(fork));
      Simulation trial =
          new WatchedTask<>("trial", () -> Simulation.of(fork.snapshot(), candidate)).join();
      discarded = trial.state();
      if (!forced) {
        refuseNewErrors(fork, trial);
      }
      if (today != null) {
        trial.state().setTrial(true);
        new WatchedTask<>(
                "trial",
                Executors.callable(
                    () ->
                        gates.forEach(
                            gate -> gate.compare(today.join(), fork.evictedBefore(), trial))))
            .join();
        trial.state().setTrial(false);
      }
      Runnable catchUp =
          () -> {
            if (!fleet.rules().revision().equals(fork.rules().revision())) {
              throw new Refusal(
                  Refusal.Cause.CONFLICT,
                  "another replica has changed the rules meanwhile; reload again");
            }
            FleetUpdate update = changes.take();
            refuseClashes(candidate, update.objects().keySet().stream());
            trial.follow(update);
          };
      // Most of the catching up is done before writes have to wait.
      catchUp.run();
      discarded =
          fleet.switchTo(
              trial,
              () -> {
                catchUp.run();
                accepted.run();
              },
              reloaded);
    } finally {
      if (discarded != null) {
        discarded.close();
      }
    }
  }

  /** Rules that fail decide nothing. Those that will only fail later are judged by the present. */
  private static Baseline today(Fleet.Fork fork) {
    if (fork.failing()) {
      return Baseline.ofNothing(fork.snapshot().now(), fork.rules().revision());
    }
    try (Simulation current = Simulation.of(fork.snapshot(), fork.rules())) {
      current.state().setTrial(true);
      return Baseline.of(current, Forecast.USUAL_LENGTH);
    } catch (Refusal failsLater) {
      try (Simulation current = Simulation.of(fork.snapshot(), fork.rules())) {
        return Baseline.of(current, Duration.ZERO).lasting(Forecast.USUAL_LENGTH);
      }
    }
  }

  /** A rule that throws already must not keep every other edit out. */
  private static void refuseNewErrors(Fleet.Fork fork, Simulation trial) {
    Set<List<Object>> known = fork.errors().stream().map(RuleTrial::sameness).collect(toSet());
    List<Problem> fresh =
        trial.state().ruleErrors().stream()
            .filter(error -> !known.contains(sameness(error)))
            .sorted()
            .map(RuleError::problem)
            .distinct()
            .limit(MOST_ERRORS_TOLD)
            .toList();
    if (!fresh.isEmpty()) {
      throw new Refusal(Refusal.Cause.RULES, fresh);
    }
  }

  private static List<Object> sameness(RuleError error) {
    return List.of(error.rule().name(), error.about());
  }

  private static void refuseClashes(RuleSet candidate, Stream<Ref> sent) {
    List<Problem> clashes =
        sent.filter(candidate.policies().objects()::containsKey)
            .map(
                ref ->
                    Problem.of(
                            "is in the policies folder and also among the facts; delete one of them")
                        .about(ref.toString(), ""))
            .toList();
    if (!clashes.isEmpty()) {
      throw new Refusal(Refusal.Cause.CONFLICT, clashes);
    }
  }
}
