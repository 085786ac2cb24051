package io.taintwise.fact.derived.conditions;

/** How many of a zone's counted nodes are not Ready. A zone with no counted node has no fact. */
public record ZoneHealth(Zone zone, long counted, long down) {}
