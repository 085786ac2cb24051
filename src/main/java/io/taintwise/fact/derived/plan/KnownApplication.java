package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/** Some workload is part of this application. */
public record KnownApplication(Ref ref) {}
