package io.taintwise.analysis.plan;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.taintwise.engine.Decision;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.value.Ref;
import io.taintwise.report.DecisionJson;
import io.taintwise.report.TaintJson;
import io.taintwise.report.WarningJson;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A {@link Plan} as an answer. */
@Schema(name = "Plan")
public record PlanJson(
    Instant now,
    String revision,
    String newRevision,
    Plan.Totals today,
    Plan.Totals planned,
    Summary summary,
    List<TargetTaint> taintsAdded,
    List<TargetTaint> taintsRemoved,
    List<DecisionJson> evictionsAdded,
    List<MovedEviction> evictionsMoved,
    List<DecisionJson> evictionsWithdrawn,
    List<DecisionJson> heldOrKept,
    List<Plan.Lost> placementsLost,
    List<Ref> stranded,
    List<LostApplicationJson> applicationsLost,
    List<BypassedBudgetJson> budgetsBypassed,
    List<String> notes,
    List<WarningJson> warnings) {

  /** The full count for each list. */
  @Schema(name = "PlanSummary")
  public record Summary(
      int taintsAdded,
      int taintsRemoved,
      int evictionsAdded,
      int evictionsMoved,
      int evictionsWithdrawn,
      int heldOrKept,
      int placementsLost,
      int stranded,
      int applicationsLost,
      int budgetsBypassed) {}

  /** A taint on a target. */
  public record TargetTaint(Ref target, TaintJson taint) {}

  /** An eviction, and its deadline without the change. */
  public record MovedEviction(Instant was, @JsonUnwrapped DecisionJson eviction) {}

  /** An application that loses every replica. */
  @Schema(name = "LostApplication")
  public record LostApplicationJson(Ref application, long replicas) {}

  /** A budget that evictions do not ask. */
  @Schema(name = "BypassedBudget")
  public record BypassedBudgetJson(Ref budget, long disruptionsAllowed, long evicted) {}

  /** No list has more than {@code limit} entries. */
  public static PlanJson of(Plan plan, long limit) {
    Function<Decision, DecisionJson> decision = each -> DecisionJson.of(each, plan.now());
    Function<Tainted, TargetTaint> taint =
        each -> new TargetTaint(each.target(), TaintJson.of(each.taint()));
    return new PlanJson(
        plan.now(),
        plan.revision(),
        plan.newRevision(),
        plan.today(),
        plan.planned(),
        new Summary(
            plan.taintsAdded().size(),
            plan.taintsRemoved().size(),
            plan.evictions().size(),
            plan.moved().size(),
            plan.withdrawn().size(),
            plan.stopped().size(),
            plan.placementsLost().stream().mapToInt(each -> each.workloads().size()).sum(),
            plan.stranded().size(),
            plan.applicationsLost().size(),
            plan.budgetsBypassed().size()),
        first(plan.taintsAdded(), limit, taint),
        first(plan.taintsRemoved(), limit, taint),
        first(plan.evictions(), limit, decision),
        first(
            plan.moved(),
            limit,
            each -> new MovedEviction(each.was(), decision.apply(each.eviction()))),
        first(plan.withdrawn(), limit, decision),
        first(plan.stopped(), limit, decision),
        first(
            plan.placementsLost(),
            limit,
            each -> new Plan.Lost(first(each.workloads(), limit), first(each.targets(), limit))),
        first(plan.stranded(), limit),
        first(
            plan.applicationsLost(),
            limit,
            each -> new LostApplicationJson(each.application(), each.replicas())),
        first(
            plan.budgetsBypassed(),
            limit,
            each -> new BypassedBudgetJson(each.budget(), each.allowed(), each.evicted())),
        plan.notes(),
        WarningJson.all(first(plan.warnings(), limit)));
  }

  private static <T> List<T> first(List<T> items, long limit) {
    return items.subList(0, (int) Math.min(limit, items.size()));
  }

  private static <T, R> List<R> first(List<T> items, long limit, Function<T, R> form) {
    return first(items, limit).stream().map(form).toList();
  }
}
