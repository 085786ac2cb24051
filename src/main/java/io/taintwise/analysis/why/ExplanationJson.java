package io.taintwise.analysis.why;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.taintwise.engine.Decision;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.Condition;
import io.taintwise.fact.value.Ref;
import io.taintwise.report.BlockedJson;
import io.taintwise.report.DecisionJson;
import io.taintwise.report.Json;
import io.taintwise.report.TaintJson;
import io.taintwise.report.WarningJson;
import io.taintwise.rulebook.RuleInfo;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An {@link Explanation} as an answer. */
@Schema(name = "Explanation")
public record ExplanationJson(
    Instant now,
    String revision,
    Ref subject,
    Map<String, String> labels,
    Map<String, String> annotations,
    @Schema(description = "Those of the target, or of the targets that it runs on.")
        List<ConditionJson> conditions,
    List<ExplainedDecision> decisions,
    @Schema(description = "How many more there are about a target's workloads.") int otherDecisions,
    List<ExplainedTaint> taints,
    List<ExplainedBlock> blocked,
    List<StepJson> findings,
    List<StepJson> remarks,
    List<WarningJson> warnings) {

  /** What a target reports, or an alert says of it. */
  @Schema(name = "Condition")
  public record ConditionJson(
      Ref target, String type, String status, @Nullable String reason, @Nullable Instant since) {}

  /** One rule's part. */
  @Schema(name = "Step")
  public record StepJson(String message, List<String> given, String rule, String file, int line) {}

  /** A decision, and the steps that led to it. */
  public record ExplainedDecision(@JsonUnwrapped DecisionJson decision, List<StepJson> steps) {}

  /** A taint, and the steps that led to it. */
  public record ExplainedTaint(
      Ref target, TaintJson taint, Instant timeAdded, List<StepJson> steps) {}

  /** Blocked targets, and the steps that led to that. */
  public record ExplainedBlock(@JsonUnwrapped BlockedJson blocked, List<StepJson> steps) {}

  public static ExplanationJson of(Explanation why) {
    return new ExplanationJson(
        why.now(),
        why.revision(),
        why.subject(),
        why.labels(),
        why.annotations(),
        why.conditions().stream().map(ExplanationJson::condition).toList(),
        why.decisions().stream().map(each -> decision(each, why.now())).toList(),
        why.others(),
        why.taints().stream().map(ExplanationJson::taint).toList(),
        why.blocked().stream()
            .map(each -> new ExplainedBlock(BlockedJson.of(each.outcome()), steps(each.steps())))
            .toList(),
        steps(why.findings()),
        steps(why.remarks()),
        WarningJson.all(why.warnings()));
  }

  private static ConditionJson condition(Condition it) {
    String reason = Json.unlessEmpty(it.reason());
    return new ConditionJson(it.target(), it.type(), it.status(), reason, it.since());
  }

  private static ExplainedDecision decision(Explanation.Chain<Decision> chain, Instant now) {
    return new ExplainedDecision(DecisionJson.of(chain.outcome(), now), steps(chain.steps()));
  }

  private static ExplainedTaint taint(Explanation.Chain<Tainted> chain) {
    Tainted it = chain.outcome();
    return new ExplainedTaint(
        it.target(), TaintJson.of(it.taint()), it.timeAdded(), steps(chain.steps()));
  }

  private static List<StepJson> steps(List<Explanation.Step> steps) {
    return steps.stream().map(ExplanationJson::step).toList();
  }

  private static StepJson step(Explanation.Step it) {
    RuleInfo rule = it.rule();
    return new StepJson(it.concludes(), it.given(), rule.name(), rule.file().path(), rule.line());
  }
}
