package io.taintwise.engine.taint;

import io.taintwise.engine.Action;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Origin;
import io.taintwise.fact.object.Target;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Notices when one of the team's rules or policies would empty most of a fleet. */
public final class MassTaints {
  private record Cause(String name, String kind) {}

  private MassTaints() {}

  public static List<Warning> warnings(Evaluation state) {
    Map<Cause, Set<Ref>> tainted = new HashMap<>();
    Map<String, Boolean> own = new HashMap<>();
    state
        .decisions()
        .filter(
            each -> each.action() == Action.ADD_TAINT && each.taint().effect() == Effect.NO_EXECUTE)
        .forEach(
            each -> {
              Origin origin = each.origin();
              if (origin.policy() != null
                  || own.computeIfAbsent(origin.rule(), state.rules()::isAuthorsWork)) {
                String name =
                    origin.policy() != null
                        ? origin.policy().toString()
                        : "rule \"" + origin.rule() + "\"";
                tainted
                    .computeIfAbsent(
                        new Cause(name, each.target().kind()), first -> new HashSet<>())
                    .add(each.target());
              }
            });
    if (tainted.isEmpty()) {
      return List.of();
    }
    Map<String, Long> sizes =
        state.facts().all(Target.class).stream()
            .collect(Collectors.groupingBy(target -> target.ref().kind(), Collectors.counting()));
    List<Warning> warnings = new ArrayList<>();
    tainted.forEach(
        (cause, targets) -> {
          long all = sizes.getOrDefault(cause.kind(), 0L);
          if (targets.size() > 1 && 2L * targets.size() > all) {
            warnings.add(
                Warning.aboutInput(
                    cause.name()
                        + " taints "
                        + targets.size()
                        + " of "
                        + all
                        + " "
                        + cause.kind().toLowerCase(Locale.ROOT)
                        + "s with NoExecute; check that it is meant to empty most of the fleet"));
          }
        });
    return warnings;
  }
}
