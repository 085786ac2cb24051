package io.taintwise.fact.derived.placement;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Toleration;
import org.jspecify.annotations.Nullable;

/**
 * The pods of a {@link Template} get this toleration, after the defaults.
 *
 * @param seconds null for no time limit
 */
public record AddedToleration(Ref template, Toleration toleration, @Nullable Long seconds) {}
