package io.taintwise.fact;

/**
 * A node's zone.
 *
 * @param counted it counts towards the zone's health
 */
public record ZoneMember(Ref node, Zone zone, boolean counted) {}
