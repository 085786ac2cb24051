package io.taintwise.fact.derived.conditions;

import io.taintwise.fact.value.Ref;

/**
 * A node's zone.
 *
 * @param counted it counts towards the zone's health
 */
public record ZoneMember(Ref node, Zone zone, boolean counted) {}
