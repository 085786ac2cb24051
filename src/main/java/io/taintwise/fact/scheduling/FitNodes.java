package io.taintwise.fact.scheduling;

import io.taintwise.fact.policy.Evictor;
import io.taintwise.fact.value.TargetSet;

/** The nodes that {@code nodeFit} looks at under this evictor. */
public record FitNodes(Evictor evictor, TargetSet nodes) {}
