package io.taintwise.fact.derived.placement;

import io.taintwise.fact.value.TolerationList;

/**
 * Asks for the {@link Destination}s, and for the taints that these tolerations tolerate.
 * Deprecated: state a {@link DestinationWanted}.
 */
public record Mover(TolerationList tolerations) {}
