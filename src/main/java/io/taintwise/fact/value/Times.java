package io.taintwise.fact.value;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Arithmetic on instants that may be unknown. */
public final class Times {
  /**
   * The longest time that Go can count, and so the longest limit that upstream honours: 292 years.
   */
  public static final long MAX_SECONDS = 9_223_372_036L;

  private Times() {}

  /** The later of the two; the first when the second is null. */
  public static Instant later(Instant first, @Nullable Instant second) {
    return second != null && second.isAfter(first) ? second : first;
  }

  /** The earlier of the two; the first when the second is null. */
  public static Instant earlier(Instant first, @Nullable Instant second) {
    return second != null && second.isBefore(first) ? second : first;
  }

  /** Whether both are known, and the first is the later. */
  public static boolean isLater(@Nullable Instant first, @Nullable Instant second) {
    return first != null && second != null && first.isAfter(second);
  }

  /** A duration as manifests write it, such as {@code 1h30m}. */
  public static String written(Duration duration) {
    return duration.toString().substring(2).toLowerCase(Locale.ROOT);
  }
}
