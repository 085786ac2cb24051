package io.taintwise.fact.derived.guards;

import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.policy.EvictionExemption;

/** This exemption covers this eviction, unless it has expired. */
public record Exempted(EvictionExemption exemption, Eviction eviction) {}
