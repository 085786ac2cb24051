package io.taintwise.fact.derived.guards;

import io.taintwise.fact.value.Ref;

/**
 * What a disruption budget allows: by its status, or worked out from the pods if it has none.
 *
 * @param version changes when the numbers have been counted anew
 */
public record Allowance(Ref budget, long disruptions, long healthy, long desired, String version) {}
