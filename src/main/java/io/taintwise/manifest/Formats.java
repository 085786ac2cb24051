package io.taintwise.manifest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Names;
import io.taintwise.fact.value.Taint;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Kubernetes' small text formats. Each parser throws {@link IllegalArgumentException} with a
 * message for the user.
 */
public final class Formats {
  private static final Pattern DURATION_PART =
      Pattern.compile("([0-9]{1,20}(?:\\.[0-9]{0,20})?|\\.[0-9]{1,20})(ns|us|µs|μs|ms|s|m|h)");
  private static final Map<String, Long> NANOS =
      Map.of(
          "ns",
          1L,
          "us",
          1_000L,
          "µs",
          1_000L,
          "μs",
          1_000L,
          "ms",
          1_000_000L,
          "s",
          1_000_000_000L,
          "m",
          60_000_000_000L,
          "h",
          3_600_000_000_000L);
  private static final Pattern QUANTITY =
      Pattern.compile(
          "([-+]?(?:[0-9]{1,40}(?:\\.[0-9]{0,40})?|\\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?)([KMGTPE]i|[numkMGTPE])?");
  // Leaves room to add up a node's requests without overflow.
  private static final BigDecimal LARGEST_QUANTITY = BigDecimal.valueOf(Long.MAX_VALUE / 4);

  private Formats() {}

  public static Instant instant(String text) {
    try {
      OffsetDateTime time = OffsetDateTime.parse(text);
      if (time.getYear() >= 0 && time.getYear() <= 9999) {
        return time.toInstant();
      }
    } catch (DateTimeException unreadable) {
      // Refused below.
    }
    throw new IllegalArgumentException(
        "`" + text + "` is not an RFC 3339 time, such as 2026-03-01T12:00:00Z");
  }

  /** Go's form, such as {@code 1h30m}. */
  public static Duration duration(String text) {
    String digits = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
    if (digits.equals("0")) {
      return Duration.ZERO;
    }
    BigDecimal nanos = BigDecimal.ZERO;
    Matcher part = DURATION_PART.matcher(digits);
    int at = 0;
    for (; part.region(at, digits.length()).lookingAt(); at = part.end()) {
      nanos =
          nanos.add(
              new BigDecimal(part.group(1))
                  .multiply(BigDecimal.valueOf(requireNonNull(NANOS.get(part.group(2))))));
    }
    if (at == 0 || at < digits.length() || nanos.toBigInteger().bitLength() > 63) {
      throw new IllegalArgumentException(
          "`" + text + "` is not a duration, such as 90s, 5m or 1h30m");
    }
    return Duration.ofNanos(text.startsWith("-") ? -nanos.longValue() : nanos.longValue());
  }

  /** A duration of zero or more. */
  public static Duration delay(String text) {
    Duration duration = duration(text);
    if (duration.isNegative()) {
      throw new IllegalArgumentException("`" + text + "` must not be negative");
    }
    return duration;
  }

  /** A duration of zero or more, or a number of days such as {@code 7d}. */
  public static Duration span(String text) {
    return text.matches("[0-9]{1,4}d")
        ? Duration.ofDays(Long.parseLong(StringUtils.chop(text)))
        : delay(text);
  }

  /** A duration of a second or more. */
  public static Duration period(String text) {
    Duration duration = duration(text);
    if (duration.toSeconds() < 1) {
      throw new IllegalArgumentException("`" + text + "` must be 1s or more");
    }
    return duration;
  }

  /** A quantity such as {@code 500m} or {@code 4Gi}, in thousandths, rounded up. */
  public static long quantity(String text) {
    Matcher parts = QUANTITY.matcher(text.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException("`" + text + "` is not a quantity, such as 500m or 4Gi");
    }
    BigDecimal amount = new BigDecimal(parts.group(1)).movePointRight(3);
    String unit = requireNonNullElse(parts.group(2), " ");
    amount =
        unit.endsWith("i")
            ? amount.multiply(BigDecimal.valueOf(1024).pow(" KMGTPE".indexOf(unit.charAt(0))))
            : amount.scaleByPowerOfTen(3 * ("num kMGTPE".indexOf(unit) - 3));
    return amount
        .min(LARGEST_QUANTITY)
        .max(LARGEST_QUANTITY.negate())
        .setScale(0, RoundingMode.CEILING)
        .longValue();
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
