package io.taintwise.fact.derived.conditions;

import io.taintwise.fact.value.Ref;

/** A counted node of this zone has Ready=True. */
public record NodeUp(Ref node, Zone zone) {}
