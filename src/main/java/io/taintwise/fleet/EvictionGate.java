package io.taintwise.fleet;

import io.taintwise.authoring.plan.Plan;
import io.taintwise.authoring.plan.PlanReport;
import io.taintwise.authoring.plan.Planner;
import io.taintwise.engine.Action;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Slot;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Terminal;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lets a rule set in only if it adds no more than so many evictions. One that it makes due at once
 * counts as added.
 */
public record EvictionGate(long most) implements ReloadGate {
  @Override
  public void compare(Evaluation before, Evaluation after) {
    Instant now = after.now();
    long added =
        after
            .decisions()
            .filter(
                decision ->
                    decision.action() == Action.EVICT
                        && before
                            .decisionsIn(new Slot(decision.target(), decision.workload()))
                            .stream()
                            .noneMatch(
                                old ->
                                    old.action() == Action.EVICT
                                        && (old.isDue(now) || !decision.isDue(now))))
            .count();
    if (added > most) {
      Plan plan = Planner.between(before.result(List.of()), after);
      Stream<String> verdict =
          Stream.of(
              "the reload would add "
                  + added
                  + " eviction(s), and --max-new-evictions is "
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
