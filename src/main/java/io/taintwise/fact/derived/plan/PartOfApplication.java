package io.taintwise.fact.derived.plan;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;

/**
 * A {@link Sample}'s workloads count towards this application.
 *
 * @param controller their own, or the workload itself if it has none
 */
public record PartOfApplication(Workload workload, Ref application, Ref controller) {}
