package io.taintwise.fact.derived.guards;

/** A guard or a plan reads disruption budgets. Without it, they cost nothing. */
public record BudgetsInUse() {}
