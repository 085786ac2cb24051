package io.taintwise.fact.derived.drain;

import io.taintwise.fact.outcome.Eviction;

/** The drain takes the workload off its target, by this eviction. */
public record Drained(ToDrain drain, Eviction eviction) {}
