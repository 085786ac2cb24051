package io.taintwise.fact.derived.plan;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;

/** A workload of this application has so many Ready replicas on a target that is not down. */
public record ReadyOn(Ref application, Workload workload, Ref target, long replicas) {}
