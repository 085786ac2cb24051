package io.taintwise.fact.derived.guards;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.PodDisruptionBudget;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.value.Ref;

/** The Eviction API would ask this budget about an eviction, and the guard respects budgets. */
public record Budgeted(Eviction eviction, Pod pod, PodDisruptionBudget budget, Ref guard) {}
