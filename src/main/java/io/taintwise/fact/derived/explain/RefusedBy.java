package io.taintwise.fact.derived.explain;

import io.taintwise.fact.value.Ref;

/**
 * Beside an {@link Outlook}, why some targets do not take the workload.
 *
 * @param targets their names, for a sentence
 */
public record RefusedBy(Ref workload, String targets, String rule, String reason) {}
