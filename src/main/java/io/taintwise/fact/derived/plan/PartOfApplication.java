package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/** These replicas count towards this application. */
public record PartOfApplication(Ref application, Replicas replicas) {}
