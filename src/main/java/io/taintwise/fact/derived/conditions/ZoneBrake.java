package io.taintwise.fact.derived.conditions;

/**
 * Kubernetes holds back NoExecute taints in this zone.
 *
 * @param dark every counted node of the fleet is down; otherwise the zone alone is halted
 */
public record ZoneBrake(Zone zone, boolean dark, String reason) {}
