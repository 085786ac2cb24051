package io.taintwise.fact.derived.drain;

import java.time.Duration;

/** The next wave, or the next step of a slow target, waits at least this long. */
public record DrainPause(Duration length, String reason) {}
