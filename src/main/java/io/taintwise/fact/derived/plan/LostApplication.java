package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/** The plan lists this application as lost. */
public record LostApplication(Ref application) {}
