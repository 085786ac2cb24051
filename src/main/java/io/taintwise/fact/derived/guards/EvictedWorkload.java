package io.taintwise.fact.derived.guards;

import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.Map;

/**
 * A workload that has left its target after an eviction, and whose replacement the facts may not
 * show yet. Only the service states it, and only while there is a {@link ReplacementsFollowed}. A
 * pod's ends when its replacement appears.
 *
 * @param labels a pod's; empty for a binding
 * @param gone the pod has finished or is no longer there
 * @param since when it last took a step: began to stop, went, or was given other clusters
 */
public record EvictedWorkload(
    Ref workload, Ref target, Map<String, String> labels, boolean gone, Instant since) {}
