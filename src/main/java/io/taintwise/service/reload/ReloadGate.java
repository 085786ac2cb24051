package io.taintwise.service.reload;

import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;

/** A condition on a new rule set. A gate refuses by throwing a {@link Refusal}. */
public sealed interface ReloadGate permits TestGate, EvictionGate {
  /** Judges the set before it meets any fact. */
  default void admit(RuleSet candidate) {}
}
