package io.taintwise.service.reload;

import io.taintwise.analysis.plan.Baseline;
import io.taintwise.engine.Evaluation;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.service.state.ChangeFeed;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.store.Event;
import io.taintwise.simulation.FleetUpdate;
import io.taintwise.simulation.Forecast;
import io.taintwise.simulation.Simulation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Tries a rule set on the facts held while the old one goes on deciding, and then switches at once.
 */
final class RuleTrial {
  private RuleTrial() {}

  /** {@code accepted} runs just before anyone can see the new revision. */
  static void run(
      Fleet fleet,
      RuleSet candidate,
      List<ReloadGate.OnFacts> gates,
      Event reloaded,
      Runnable accepted) {
    Fleet.Fork fork = fleet.fork();
    Evaluation discarded = null;
    try (ChangeFeed changes = fork.changes()) {
      refuseClashes(candidate, fork.snapshot().objects().stream().map(ManifestObject::ref));
      CompletableFuture<Baseline> today =
          gates.isEmpty()
              ? new CompletableFuture<>()
              : CompletableFuture.supplyAsync(() -> today(fork));
      Simulation trial = Simulation.of(fork.snapshot(), candidate);
      discarded = trial.state();
      gates.forEach(gate -> gate.compare(today.join(), trial));
      Runnable catchUp =
          () -> {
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

  /** Rules that fail decide nothing. */
  private static Baseline today(Fleet.Fork fork) {
    try (Simulation current = Simulation.of(fork.snapshot(), fork.rules())) {
      return Baseline.of(current, Forecast.USUAL_LENGTH);
    } catch (Refusal failing) {
      return Baseline.ofNothing(fork.snapshot().now(), fork.rules().revision());
    }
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
