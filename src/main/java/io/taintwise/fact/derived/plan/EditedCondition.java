package io.taintwise.fact.derived.plan;

/**
 * A condition that a plan's change sets.
 *
 * @param named some rule or policy has its type in its text
 */
public record EditedCondition(String type, boolean named) {}
