package io.taintwise.fact.outcome;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.value.Ref;
import org.jspecify.annotations.Nullable;

/**
 * Lets an {@link Eviction} pass windows and caps. A freeze, a budget, the descheduler's limits and
 * every other Hold or Keep still bind it. Make one with {@code Emergency.of}.
 *
 * @param guard the one guard that it passes; null for all, and for the caps of your own rules
 */
public record Emergency(Eviction eviction, String reason, @Nullable Ref guard) {
  public static Emergency of(Eviction eviction, String reason) {
    return new Emergency(requireNonNull(eviction), requireNonNull(reason), null);
  }

  public boolean passes(@Nullable Ref policy) {
    return guard == null || guard.equals(policy);
  }
}
