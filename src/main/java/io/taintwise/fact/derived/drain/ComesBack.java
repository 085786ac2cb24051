package io.taintwise.fact.derived.drain;

import io.taintwise.fact.value.Ref;

/** In a rolling drain, this binding is scheduled again when its cluster returns. */
public record ComesBack(Ref binding) {}
