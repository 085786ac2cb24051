package io.taintwise.report;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Origin;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A decision in an answer or an event. */
@Schema(
    name = "Decision",
    requiredProperties = {"id", "action", "target", "taint", "by", "rule", "reason"})
public record DecisionJson(
    String id,
    Action action,
    @Nullable Action held,
    @Nullable Ref workload,
    Ref target,
    @Nullable String uid,
    TaintJson taint,
    @Schema(description = "An eviction's deadline.") @Nullable Instant at,
    @Nullable Boolean due,
    @Nullable Instant until,
    @Schema(description = "A stock controller would overrule it.") @Nullable Boolean advisory,
    @Schema(
            description =
                "karmada, kubernetes, descheduler, karpenter, node-readiness-controller or taintwise.")
        String by,
    @Nullable String purgeMode,
    @Nullable Ref policy,
    String rule,
    String reason) {

  public static DecisionJson of(Decision decision, Instant now) {
    Origin origin = decision.origin();
    return new DecisionJson(
        decision.id(),
        decision.action(),
        decision.held(),
        decision.workload(),
        decision.target(),
        Json.unlessEmpty(decision.uid()),
        TaintJson.of(decision.taint()),
        decision.at(),
        decision.action() == Action.EVICT ? (Boolean) decision.isDue(now) : null,
        decision.until(),
        decision.advisory() ? (Boolean) true : null,
        origin.by(),
        decision.purgeMode(),
        origin.policy(),
        origin.rule(),
        origin.reason());
  }

  public static List<DecisionJson> all(List<Decision> decisions, Instant now) {
    return decisions.stream().map(each -> of(each, now)).toList();
  }
}
