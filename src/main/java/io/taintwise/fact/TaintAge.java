package io.taintwise.fact;

import java.time.Instant;

/** A taint of this identity dates from this instant, whatever its wish says. */
public record TaintAge(Ref target, Taint identity, Instant since) {}
