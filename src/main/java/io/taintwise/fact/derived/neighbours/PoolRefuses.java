package io.taintwise.fact.derived.neighbours;

import io.taintwise.fact.scheduling.PodToPlace;
import io.taintwise.fact.value.Ref;

/** A new node of this pool could not take the pod. */
public record PoolRefuses(Ref pool, PodToPlace pod) {}
