package io.taintwise.fact.derived.plan;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;

/**
 * The workload counts towards the {@code Application} with this reference.
 *
 * @param controller their own, or the workload itself if it has none
 */
public record PartOfApplication(Workload workload, Ref application, Ref controller) {}
