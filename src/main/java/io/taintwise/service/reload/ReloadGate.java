package io.taintwise.service.reload;

import io.taintwise.analysis.plan.Baseline;
import io.taintwise.engine.DecisionKey;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.simulation.Simulation;
import java.util.List;
import java.util.Set;

/** A condition on a new rule set. A gate refuses by throwing a {@link Refusal}. */
public sealed interface ReloadGate {
  /** Judges the set before it meets any fact. */
  non-sealed interface OnRules extends ReloadGate {
    void admit(RuleSet candidate);
  }

  /** Judges what the set does to the facts held. A forced reload leaves this out. */
  non-sealed interface OnFacts extends ReloadGate {
    /** {@code evictedBefore} were to go under the last good decisions, so they are not new. */
    void compare(Baseline today, Set<DecisionKey> evictedBefore, Simulation candidate);
  }

  static <T extends ReloadGate> List<T> only(Class<T> kind, List<ReloadGate> gates) {
    return gates.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
