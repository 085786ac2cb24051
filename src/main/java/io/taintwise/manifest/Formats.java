package io.taintwise.manifest;

import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Names;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.Times;
import java.time.Duration;

/**
 * Kubernetes' small text formats. Each parser throws {@link IllegalArgumentException} with a
 * message for the user.
 */
public final class Formats {
  private Formats() {}

  /** A duration of zero or more. */
  public static Duration delay(String text) {
    return notNegative(text, Times.duration(text));
  }

  private static Duration notNegative(String text, Duration duration) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException("`" + text + "` must not be negative");
    }
    return duration;
  }

  /** A duration of zero or more, or a number of days such as {@code 7d}. */
  public static Duration span(String text) {
    return notNegative(text, Times.span(text));
  }

  /** A duration of a second or more. */
  public static Duration period(String text) {
    Duration duration = Times.duration(text);
    if (duration.toSeconds() < 1) {
      throw new IllegalArgumentException("`" + text + "` must be 1s or more");
    }
    return duration;
  }

  /** A size of a mebibyte or more, such as {@code 500Mi} or {@code 2Gi}. */
  public static long bytes(String text) {
    if (!text.matches("[1-9][0-9]{0,5}[MG]i")) {
      throw new IllegalArgumentException(
          "`" + text + "` is not a size: write it like 500Mi or 2Gi");
    }
    return Long.parseLong(text.substring(0, text.length() - 2)) << (text.endsWith("Mi") ? 20 : 30);
  }

  /** {@code key:Effect} or {@code key=value:Effect}. */
  public static Taint taint(String text) {
    int colon = text.lastIndexOf(':');
    Effect effect = Effect.written(text.substring(colon + 1));
    if (colon < 0 || effect == null) {
      throw new IllegalArgumentException(
          "`"
              + text
              + "` is not a taint: write key=value:Effect, with NoSchedule, PreferNoSchedule or NoExecute");
    }
    String[] pair = text.substring(0, colon).split("=", 2);
    Taint taint = new Taint(pair[0], pair.length == 2 ? pair[1] : "", effect);
    if (!Names.isKey(taint.key())) {
      throw new IllegalArgumentException(Names.badKey(taint.key()));
    }
    if (!Names.isValue(taint.value())) {
      throw new IllegalArgumentException(Names.badValue(taint.value()));
    }
    return taint;
  }
}
