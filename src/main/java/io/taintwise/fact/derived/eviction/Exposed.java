package io.taintwise.fact.derived.eviction;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.TolerationList;
import java.time.Instant;

/**
 * A workload runs on a target that has a NoExecute taint.
 *
 * @param tolerations those that count for eviction
 * @param since when a countdown for this taint starts
 */
public record Exposed(
    Workload workload, Ref target, Taint taint, TolerationList tolerations, Instant since) {}
