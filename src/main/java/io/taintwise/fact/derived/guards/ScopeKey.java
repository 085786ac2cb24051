package io.taintwise.fact.derived.guards;

/** Files a {@link Scope} under one of its keys. */
public record ScopeKey(String key, Scope scope) {}
