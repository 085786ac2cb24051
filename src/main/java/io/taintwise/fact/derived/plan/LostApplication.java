package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/** The plan lists this application as losing every replica. */
public record LostApplication(Ref application, long replicas) {}
