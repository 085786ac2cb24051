package io.taintwise.fact.derived.conditions;

import io.taintwise.fact.value.Ref;
import java.time.Instant;

/** What one alert says of its target's condition: True, False or Unknown. */
public record AlertState(Ref target, String type, String status, Instant since) {}
