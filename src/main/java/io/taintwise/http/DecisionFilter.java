package io.taintwise.http;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Result;
import io.taintwise.fact.Ref;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which decisions a client wants. An empty part wants all. */
record DecisionFilter(
    List<Action> actions,
    @Nullable Boolean due,
    String target,
    String namespace,
    String name,
    String taint,
    String rule) {
  static final List<String> PARAMETERS =
      List.of("action", "due", "target", "namespace", "name", "taint", "rule");

  static DecisionFilter of(Query query) {
    return new DecisionFilter(
        query.all("action", Action::parse),
        query.has("due") ? (Boolean) query.flag("due") : null,
        query.writtenReference("target"),
        query.text("namespace"),
        query.text("name"),
        query.text("taint"),
        query.text("rule"));
  }

  static String[] parametersAnd(String... more) {
    return Stream.concat(PARAMETERS.stream(), Stream.of(more)).toArray(String[]::new);
  }

  boolean wants(Decision decision, Instant now) {
    return (actions.isEmpty() || actions.contains(decision.action()))
        && (due == null || (decision.action() == Action.EVICT && due == decision.isDue(now)))
        && (target.isEmpty() || decision.target().toString().equals(target))
        && (namespace.isEmpty() || decision.subject().namespace().equals(namespace))
        && (decision.subject().name().contains(name) || decision.target().name().contains(name))
        && (taint.isEmpty() || decision.taint().toString().contains(taint))
        && (rule.isEmpty() || decision.origin().rule().equals(rule));
  }

  /** Whether a target with no wanted decision is wanted for its own name and taints. */
  boolean wants(Result.TargetState state) {
    Ref ref = state.target().ref();
    return actions.isEmpty()
        && due == null
        && namespace.isEmpty()
        && rule.isEmpty()
        && (target.isEmpty() || ref.toString().equals(target))
        && ref.name().contains(name)
        && (taint.isEmpty()
            || state.taints().stream().anyMatch(each -> each.taint().toString().contains(taint)));
  }
}
