package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/**
 * How an application fares as a plan is played forward.
 *
 * @param before its Ready replicas before the change
 * @param fewest the fewest that it has at any time after
 * @param last how many it has once evictions and landings are over
 */
public record ReadyReplicas(Ref application, long before, long fewest, long last) {}
