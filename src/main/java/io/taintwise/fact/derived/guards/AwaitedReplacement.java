package io.taintwise.fact.derived.guards;

/**
 * The replacement is still expected, so its room stays taken. Without this, the service forgets it.
 */
public record AwaitedReplacement(EvictedWorkload evicted) {}
