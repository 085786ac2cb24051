package io.taintwise.fact.derived.guards;

/**
 * One of your rules gets as far as a test for the absence of a kind, and it is not known whether
 * there are objects of that kind.
 */
public record UnlistedKind(String ruleName, String kind, String reason) {}
