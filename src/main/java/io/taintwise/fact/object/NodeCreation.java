package io.taintwise.fact.object;

import io.taintwise.fact.value.Ref;
import java.time.Instant;

/** When a node was created. There is one only for a node that carries a taint. */
public record NodeCreation(Ref node, Instant at) {}
