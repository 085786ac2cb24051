package io.taintwise.analysis.plan;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Result;
import io.taintwise.fact.derived.plan.BypassedBudget;
import io.taintwise.fact.derived.plan.LostApplication;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The difference that a change makes.
 *
 * @param evictions the new ones, by deadline
 * @param stopped the new Holds and Keeps
 * @param stranded workloads that are left with no target that they tolerate
 * @param notes what the plan does not model
 */
public record Plan(
    Instant now,
    String revision,
    String newRevision,
    Totals today,
    Totals planned,
    List<Tainted> taintsAdded,
    List<Tainted> taintsRemoved,
    List<Decision> evictions,
    List<Moved> moved,
    List<Decision> withdrawn,
    List<Decision> stopped,
    List<Lost> placementsLost,
    List<Ref> stranded,
    List<LostApplication> applicationsLost,
    List<BypassedBudget> budgetsBypassed,
    List<String> notes,
    List<Warning> warnings) {
  /** What a gate counts: the new evictions, and the coming ones that become due at once. */
  public long evictionsToGate() {
    return evictions.size()
        + moved.stream()
            .filter(each -> each.was().isAfter(now) && each.eviction().isDue(now))
            .count();
  }

  /** What one side of the difference comes to. */
  public record Totals(long taints, long evictions, long held, long kept) {
    static Totals of(Result result) {
      Map<Action, Long> actions =
          result.decisions().stream().collect(groupingBy(Decision::action, counting()));
      return new Totals(
          result.targets().stream().mapToLong(state -> state.taints().size()).sum(),
          actions.getOrDefault(Action.EVICT, 0L),
          actions.getOrDefault(Action.HOLD, 0L),
          actions.getOrDefault(Action.KEEP, 0L));
    }
  }

  /** An eviction whose deadline changes. */
  public record Moved(Decision eviction, Instant was) {}

  /** Workloads that may no longer be placed on these targets. */
  public record Lost(List<Ref> workloads, List<Ref> targets) {}
}
