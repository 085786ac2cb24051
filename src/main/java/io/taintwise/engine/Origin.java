package io.taintwise.engine;

import io.taintwise.fact.value.Ref;
import org.jspecify.annotations.Nullable;

/**
 * Who decided, and why.
 *
 * @param by karmada, kubernetes, descheduler or taintwise
 */
public record Origin(String by, @Nullable Ref policy, String rule, String reason) {}
