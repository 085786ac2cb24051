package io.taintwise.fact.derived.drain;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import java.util.Map;

/**
 * The workload's replacement would land nowhere, even if its target were drained alone.
 *
 * @param message the scheduler's
 * @param refusedBy for each rule that refuses some target, one of its reasons
 * @param moreNodes how many more nodes like the drained ones would do; 0 if no number would
 */
public record Unplaced(
    Workload workload, Ref target, String message, Map<String, String> refusedBy, long moreNodes) {}
