package io.taintwise.fact.derived.placement;

import io.taintwise.fact.value.TolerationList;

/** Some workload with this list may need another target, so the {@link Destination}s are wanted. */
public record Mover(TolerationList tolerations) {}
