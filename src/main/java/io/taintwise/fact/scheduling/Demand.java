package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.Resources;

/**
 * A pod needs this much of a node's {@link Supply} to be free.
 *
 * @param words for a node that is short; {@code {resource}} stands for the resource's name
 */
public record Demand(PodToPlace subject, Resources amounts, String words) implements Constraint {}
