package io.taintwise.fact.value;

import io.taintwise.fact.outcome.TaintWish;
import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * When a {@link TaintWish} takes effect: given taints, then conditions, then policies (oldest
 * first, undated ones last, ties by name), then every other rule.
 */
public record Turn(int stage, Instant created, String name, int step) implements Comparable<Turn> {
  public static final Turn LAST = new Turn(3, Instant.MAX, "", 0);

  /**
   * The first turn of the conditions. Those of a node's conditions are {@code
   * conditions(position)}.
   */
  public static final Turn AFTER_GIVEN_TAINTS = conditions(0);

  /** Later than any condition's position in a node's list. */
  public static final Turn AFTER_CONDITIONS = conditions(1000);

  /** The last turn before the policies. */
  public static final Turn AFTER_CORDON = conditions(1001);

  private static final Comparator<Turn> ORDER =
      Comparator.comparingInt(Turn::stage)
          .thenComparing(Turn::created)
          .thenComparing(Turn::name)
          .thenComparingInt(Turn::step);

  public static Turn given(int position) {
    return new Turn(0, Instant.MAX, "", position);
  }

  public static Turn conditions(int step) {
    return new Turn(1, Instant.MAX, "", step);
  }

  public static Turn policy(@Nullable Instant created, Ref policy, int step) {
    // The space sorts before any character of a name, so the kind only breaks ties.
    return new Turn(
        2, created == null ? Instant.MAX : created, policy.name() + " " + policy.kind(), step);
  }

  @Override
  public int compareTo(Turn other) {
    return ORDER.compare(this, other);
  }
}
