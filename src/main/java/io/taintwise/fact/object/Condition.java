package io.taintwise.fact.object;

import io.taintwise.fact.value.Ref;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a target's {@code status.conditions}. A condition that was not reported has no fact.
 *
 * @param since its {@code lastTransitionTime}, or null
 * @param position its place in the list, from 0
 */
public record Condition(
    Ref target, String type, String status, String reason, @Nullable Instant since, int position) {}
