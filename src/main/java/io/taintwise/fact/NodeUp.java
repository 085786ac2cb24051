package io.taintwise.fact;

/** A counted node of this zone has Ready=True. */
public record NodeUp(Ref node, Zone zone) {}
