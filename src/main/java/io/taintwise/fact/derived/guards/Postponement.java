package io.taintwise.fact.derived.guards;

import io.taintwise.fact.value.Ref;
import java.time.Instant;

/**
 * With {@code --enforce}, an eviction that the API server refused, or that keeps coming back, waits
 * until then.
 */
public record Postponement(Ref workload, Ref target, Instant until, String reason) {}
