package io.taintwise.fact.value;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a pod's {@code status.conditions}.
 *
 * @param since its {@code lastTransitionTime}, or null
 */
public record PodCondition(String type, String status, String reason, @Nullable Instant since) {}
