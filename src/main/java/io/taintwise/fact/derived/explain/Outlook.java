package io.taintwise.fact.derived.explain;

import io.taintwise.fact.value.Ref;
import java.util.Map;

/**
 * Where the subject of a {@link Question} would land, if it is waiting for a place.
 *
 * @param landing replicas by target
 * @param pending the replicas that find no place
 * @param message the scheduler's words
 */
public record Outlook(Ref workload, Map<Ref, Long> landing, long pending, String message) {}
