package io.taintwise.fact.derived.guards;

import io.taintwise.fact.value.Ref;
import java.time.Instant;

/** None of this guard's windows is open now. */
public record Closed(Ref guard, Instant until) {}
