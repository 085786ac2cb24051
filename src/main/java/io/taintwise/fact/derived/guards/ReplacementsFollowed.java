package io.taintwise.fact.derived.guards;

/** Asks the service to follow each eviction until its replacement has landed. */
public record ReplacementsFollowed() {}
