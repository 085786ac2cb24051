package io.taintwise.fact.value;

/**
 * One condition that a {@code NodeReadinessRule} asks of a node.
 *
 * @param whenMissing the status that counts while the node does not report it
 */
public record RequiredCondition(String type, String status, String whenMissing) {}
