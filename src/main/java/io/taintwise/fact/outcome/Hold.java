package io.taintwise.fact.outcome;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.value.Ref;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Holds one {@link Eviction} back, which gives a Hold decision. Make one with {@code Hold.of}.
 *
 * @param until null when not known
 */
public record Hold(
    Eviction eviction, String reason, String by, @Nullable Ref policy, @Nullable Instant until)
    implements Objection, Restraint {
  public static Hold of(Eviction eviction, String reason) {
    return new Hold(requireNonNull(eviction), requireNonNull(reason), "taintwise", null, null);
  }

  public Hold under(Ref source) {
    return new Hold(eviction, reason, by, source, until);
  }

  public Hold endingAt(@Nullable Instant end) {
    return new Hold(eviction, reason, by, policy, end);
  }
}
