package io.taintwise.fact.object;

import static java.util.Comparator.naturalOrder;

import io.taintwise.fact.value.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When the service saw a target's condition change its status. There is no such fact for a
 * condition that it never saw change, or in a one-shot evaluation.
 *
 * @param changes the last 50, oldest first
 */
public record ConditionHistory(Ref target, String type, List<Instant> changes) {
  /** Write {@code exists Clock($history.changesWithin(Duration.ofHours(1), now) >= 3)}. */
  public long changesWithin(Duration period, Instant now) {
    return changes.stream().filter(now.minus(period)::isBefore).count();
  }

  /** When {@code changesWithin} next gives another answer; null if it is 0. */
  public @Nullable Instant nextChangeWithin(Duration period, Instant now) {
    return changes.stream()
        .map(change -> change.plus(period))
        .filter(now::isBefore)
        .min(naturalOrder())
        .orElse(null);
  }

  public Instant lastChange() {
    return changes.get(changes.size() - 1);
  }
}
