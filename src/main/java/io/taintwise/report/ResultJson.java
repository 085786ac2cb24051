package io.taintwise.report;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Origin;
import io.taintwise.engine.Placement;
import io.taintwise.engine.Result;
import io.taintwise.fact.Taint;
import io.taintwise.fact.Warning;
import io.taintwise.problem.Problem;
import java.time.Instant;
import java.util.List;

/** The result of an evaluation, and problems, as the API has them. */
public final class ResultJson {
  private ResultJson() {}

  public static Json.Body result(Result result) {
    return json ->
        json.put("now", result.now())
            .put("revision", result.revision())
            .each("targets", result.targets(), ResultJson::target)
            .each(
                "decisions",
                result.decisions(),
                (out, decision) -> decision(out, decision, result.now()))
            .each("placements", result.placements(), ResultJson::placement)
            .each("warnings", result.warnings(), ResultJson::warning);
  }

  public static void target(Json json, Result.TargetState state) {
    json.put("target", state.target().ref())
        .put("message", state.message())
        .each(
            "taints",
            state.taints(),
            (out, tainted) -> taint(out, tainted.taint()).put("timeAdded", tainted.timeAdded()));
  }

  public static void decision(Json json, Decision decision, Instant now) {
    Origin origin = decision.origin();
    json.put("id", decision.id())
        .put("action", decision.action())
        .put("held", decision.held())
        .put("workload", decision.workload())
        .put("target", decision.target())
        .putAny("uid", decision.uid())
        .object("taint", out -> taint(out, decision.taint()))
        .put("at", decision.at())
        .put("due", decision.action() == Action.EVICT ? (Boolean) decision.isDue(now) : null)
        .put("until", decision.until())
        .put("advisory", decision.advisory() ? (Boolean) true : null)
        .put("by", origin.by())
        .put("purgeMode", decision.purgeMode())
        .put("policy", origin.policy())
        .put("rule", origin.rule())
        .put("reason", origin.reason());
  }

  public static void placement(Json json, Placement placement) {
    json.put("workloads", placement.workloads())
        .each("blocked", placement.blocked(), ResultJson::blocked);
  }

  public static void blocked(Json json, Placement.Blocked blocked) {
    Taint taint = blocked.taint();
    if (taint != null) {
      json.object("taint", out -> taint(out, taint));
    }
    json.put("targets", blocked.targets())
        .put("rule", blocked.rule())
        .put("reason", blocked.reason());
  }

  public static Json taint(Json json, Taint taint) {
    return json.put("key", taint.key())
        .putAny("value", taint.value())
        .put("effect", taint.effect());
  }

  public static void warning(Json json, Warning warning) {
    json.putAny("object", warning.object())
        .putAny("field", warning.field())
        .put("message", warning.message());
  }

  public static void problem(Json json, Problem problem) {
    json.putAny("source", problem.source())
        .put("line", problem.line() > 0 ? (Integer) problem.line() : null)
        .put("column", problem.column() > 0 ? (Integer) problem.column() : null)
        .putAny("object", problem.object())
        .putAny("field", problem.field())
        .put("message", problem.message())
        .putAny("excerpt", problem.excerpt());
  }

  /** RFC 9457. */
  public static Json.Body problems(String title, int status, List<Problem> problems) {
    return json ->
        json.put("type", "about:blank")
            .put("title", title)
            .put("status", status)
            .put(
                "detail",
                problems.isEmpty()
                    ? title
                    : problems.get(0)
                        + (problems.size() > 1 ? " (and " + (problems.size() - 1) + " more)" : ""))
            .each("errors", problems, ResultJson::problem);
  }
}
