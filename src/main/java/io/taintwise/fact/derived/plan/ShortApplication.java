package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/** The application does not get all its replicas back. */
public record ShortApplication(Ref application) {}
