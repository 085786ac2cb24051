package io.taintwise.fact.derived.taintpolicy;

import io.taintwise.fact.policy.ConditionTest;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A target's condition passes a policy's test.
 *
 * @param since the condition's {@code lastTransitionTime}, or null
 */
public record Passed(ConditionTest test, Ref target, String status, @Nullable Instant since) {}
