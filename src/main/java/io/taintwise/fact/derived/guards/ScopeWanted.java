package io.taintwise.fact.derived.guards;

import io.taintwise.fact.object.Workload;

/** Asks which {@link Scope}s cover this workload. They are looked up only on request. */
public record ScopeWanted(Workload workload) {}
