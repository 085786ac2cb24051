package io.taintwise.fact.derived.plan;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;

/**
 * The controller of this sample is itself managed by this object, as a ReplicaSet is by a
 * Deployment.
 */
public record ControllerOwner(Workload workload, Ref owner) {}
