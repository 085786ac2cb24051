package io.taintwise.fleet;

import io.taintwise.engine.Evaluation;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;

/** A condition on a new rule set. Each method refuses by throwing a {@link Refusal}. */
public interface ReloadGate {
  /** Before the set meets any fact. */
  default void admit(RuleSet candidate) {}

  /**
   * With the decisions of the old set and the new on the facts held. A forced reload leaves this
   * out.
   */
  default void compare(Evaluation before, Evaluation after) {}
}
