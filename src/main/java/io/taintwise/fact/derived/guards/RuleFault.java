package io.taintwise.fact.derived.guards;

import io.taintwise.fact.value.Ref;

/**
 * A rule threw while it was deciding about this workload or target, so its answer is missing. Only
 * the service goes on with one.
 */
public record RuleFault(Ref subject, String rule, String reason) {}
