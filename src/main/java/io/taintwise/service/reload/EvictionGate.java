package io.taintwise.service.reload;

import io.taintwise.analysis.plan.Baseline;
import io.taintwise.analysis.plan.Plan;
import io.taintwise.analysis.plan.PlanReport;
import io.taintwise.analysis.plan.Planner;
import io.taintwise.engine.DecisionKey;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Terminal;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.Simulation;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lets a rule set in only if it adds no more than so many evictions. It counts as a plan does, so
 * those that a delay, window or cap releases later count too.
 */
public record EvictionGate(long most) implements ReloadGate.OnFacts {
  @Override
  public void compare(Baseline today, Set<DecisionKey> evictedBefore, Simulation candidate) {
    Plan plan = Planner.between(today, candidate, FleetChange.NONE);
    long added =
        plan.evictionsToGate()
            - plan.evictions().stream().filter(each -> evictedBefore.contains(each.key())).count();
    if (added > most) {
      Stream<String> verdict =
          Stream.of(
              "the reload would add "
                  + added
                  + " eviction(s)"
                  + (added < plan.evictionsToGate() ? " to those of the last good decisions" : "")
                  + (plan.evictionsToGate() > plan.evictions().size()
                      ? ", counting those that come sooner"
                      : "")
                  + ", and --max-new-evictions is "
                  + most
                  + "; POST /v1/rules/reload?force=true lets it in");
      throw new Refusal(
          Refusal.Cause.CONFLICT,
          Stream.concat(
                  verdict,
                  Terminal.captured(out -> PlanReport.print(out, plan))
                      .lines()
                      .filter(line -> !line.isEmpty()))
              .map(Problem::of)
              .toList());
    }
  }
}
