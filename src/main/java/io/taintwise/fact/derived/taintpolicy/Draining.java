package io.taintwise.fact.derived.taintpolicy;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import java.time.Instant;

/**
 * Under a policy's {@code evictAfter}, what does not tolerate this NoSchedule taint leaves the
 * target from then on.
 */
public record Draining(Ref policy, Ref target, Taint taint, Instant from) {}
