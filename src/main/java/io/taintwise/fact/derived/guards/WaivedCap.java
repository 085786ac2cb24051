package io.taintwise.fact.derived.guards;

import io.taintwise.fact.outcome.Cap;

/** This cap neither holds nor counts its eviction. */
public record WaivedCap(Cap cap) {}
