package io.taintwise.fact.derived.drain;

import io.taintwise.fact.object.PodDisruptionBudget;

/** The Eviction API would ask this budget before it lets the pod go. */
public record DrainBudget(ToDrain drain, PodDisruptionBudget budget) {}
