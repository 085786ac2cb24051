package io.taintwise.fact.scheduling;

import io.taintwise.fact.outcome.Eviction;

/**
 * The answer to a {@link DestinationWanted} whose workload has nowhere to go.
 *
 * @param message the scheduler's words
 */
public record NoDestination(Eviction eviction, Purpose purpose, String message) {}
