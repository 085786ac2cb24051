package io.taintwise.fact;

/** This exemption covers this eviction, unless it has expired. */
public record Exempted(EvictionExemption exemption, Eviction eviction) {}
