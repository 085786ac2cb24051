package io.taintwise.fact;

import java.time.Instant;

/** None of this guard's windows is open now. */
public record Closed(Ref guard, Instant until) {}
