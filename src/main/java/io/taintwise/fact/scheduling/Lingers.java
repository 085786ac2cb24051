package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.Ref;

/** This pod stays on its node as Terminating when it is evicted, and goes on counting there. */
public record Lingers(Ref pod) {}
