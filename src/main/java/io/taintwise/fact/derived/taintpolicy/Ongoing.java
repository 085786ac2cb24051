package io.taintwise.fact.derived.taintpolicy;

import java.time.Instant;

/** These conditions have held without a break since an earlier decision. */
public record Ongoing(Triggered triggered, Instant since) {}
