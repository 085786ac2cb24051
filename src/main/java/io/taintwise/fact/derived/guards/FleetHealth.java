package io.taintwise.fact.derived.guards;

/** How many targets of one kind there are, and how many of them lack Ready=True. */
public record FleetHealth(String targetKind, long total, long unhealthy) {}
