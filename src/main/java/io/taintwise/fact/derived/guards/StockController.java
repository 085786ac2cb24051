package io.taintwise.fact.derived.guards;

/**
 * A row of the table of stock controllers: the one of this name evicts, or else taints, for the
 * decisions {@code by} its project.
 */
public record StockController(String name, String by, boolean evicts) {}
