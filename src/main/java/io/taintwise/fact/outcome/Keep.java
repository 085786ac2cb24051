package io.taintwise.fact.outcome;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.value.Ref;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Exempts a workload from one {@link Eviction}, which gives a Keep decision. Make one with {@code
 * Keep.of}.
 *
 * @param until null when it has no known end
 */
public record Keep(
    Eviction eviction, String reason, String by, @Nullable Ref policy, @Nullable Instant until)
    implements Objection, Restraint {
  public static Keep of(Eviction eviction, String reason) {
    return new Keep(requireNonNull(eviction), requireNonNull(reason), "taintwise", null, null);
  }

  /** A Keep that the proposing controller itself makes, under its own policy. */
  public static Keep upstream(Eviction eviction, String reason) {
    return new Keep(eviction, reason, eviction.by(), eviction.policy(), null);
  }

  public Keep under(Ref source) {
    return new Keep(eviction, reason, by, source, until);
  }

  public Keep endingAt(@Nullable Instant end) {
    return new Keep(eviction, reason, by, policy, end);
  }
}
