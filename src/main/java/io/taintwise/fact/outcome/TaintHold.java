package io.taintwise.fact.outcome;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.value.Ref;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Holds a {@link TaintWish} back, which gives a Hold decision. Make one with {@code TaintHold.of}.
 *
 * @param until null when not known
 */
public record TaintHold(
    TaintWish wish, String reason, String by, @Nullable Ref policy, @Nullable Instant until)
    implements Objection {
  public static TaintHold of(TaintWish wish, String reason) {
    return new TaintHold(requireNonNull(wish), requireNonNull(reason), "taintwise", null, null);
  }

  public TaintHold decidedBy(String controller) {
    return new TaintHold(wish, reason, controller, policy, until);
  }

  public TaintHold under(Ref source) {
    return new TaintHold(wish, reason, by, source, until);
  }

  public TaintHold endingAt(@Nullable Instant end) {
    return new TaintHold(wish, reason, by, policy, end);
  }
}
