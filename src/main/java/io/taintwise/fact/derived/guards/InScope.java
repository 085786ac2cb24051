package io.taintwise.fact.derived.guards;

import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;

/** The guard, exemption or budget {@code owner} covers this workload. */
public record InScope(Ref owner, Workload workload) {}
