package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/** No replica on this target counts as Ready. */
public record DownTarget(Ref target) {}
