package io.taintwise.fact.derived.guards;

import io.taintwise.fact.value.Ref;

/**
 * An eviction that a new release decides, and the one before did not. The service states it when an
 * upgrade adds more of them than {@code --max-new-evictions} allows, until someone forces them.
 */
public record AddedByUpgrade(Ref workload, Ref target) {}
