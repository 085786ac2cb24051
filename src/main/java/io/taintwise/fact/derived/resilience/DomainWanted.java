package io.taintwise.fact.derived.resilience;

/** Asks which targets fail together: by node, cluster, zone, region, or the label of this name. */
public record DomainWanted(String domain) {}
