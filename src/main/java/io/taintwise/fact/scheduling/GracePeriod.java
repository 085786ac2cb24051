package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.Ref;
import java.time.Duration;

/**
 * This binding's old copy runs on after an eviction until the new one is Ready, for this long at
 * most.
 */
public record GracePeriod(Ref binding, Duration longest) {}
