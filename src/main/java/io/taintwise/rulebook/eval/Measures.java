package io.taintwise.rulebook.eval;

import io.taintwise.fact.value.Quantity;
import io.taintwise.rulebook.tree.Fraction;
import io.taintwise.rulebook.tree.ValueType;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;

/**
 * Turns numbers, quantities, durations and times into exact values, and back. Time counts in
 * nanoseconds.
 */
public final class Measures {
  private static final Fraction THOUSAND = Fraction.of(1000);
  private static final BigInteger NANOS_IN_A_SECOND = BigInteger.valueOf(1_000_000_000);

  private Measures() {}

  public static Fraction exact(Object measure) {
    if (measure instanceof Long whole) {
      return Fraction.of(whole);
    } else if (measure instanceof Quantity quantity) {
      return Fraction.of(quantity.thousandths()).dividedBy(THOUSAND);
    } else if (measure instanceof Duration duration) {
      return nanos(duration.getSeconds(), duration.getNano());
    }
    return measure instanceof Instant time
        ? nanos(time.getEpochSecond(), time.getNano())
        : (Fraction) measure;
  }

  private static Fraction nanos(long seconds, int nanos) {
    return Fraction.of(
        BigInteger.valueOf(seconds).multiply(NANOS_IN_A_SECOND).add(BigInteger.valueOf(nanos)));
  }

  /**
   * A quantity is rounded up to thousandths, as Kubernetes does. A whole number loses its fraction.
   */
  static Object as(ValueType type, Fraction exact) {
    if (type.is(Fraction.class)) {
      return exact;
    } else if (type.is(Long.class)) {
      return exact.rounded(RoundingMode.DOWN).longValueExact();
    } else if (type.is(Quantity.class)) {
      return new Quantity(exact.times(THOUSAND).rounded(RoundingMode.CEILING).longValueExact());
    }
    BigInteger[] parts = exact.rounded(RoundingMode.FLOOR).divideAndRemainder(NANOS_IN_A_SECOND);
    Duration length = Duration.ofSeconds(parts[0].longValueExact(), parts[1].longValue());
    return type.is(Duration.class) ? length : Instant.EPOCH.plus(length);
  }

  static Fraction apply(char operator, Fraction left, Fraction right) {
    return switch (operator) {
      case '+' -> left.plus(right);
      case '-' -> left.minus(right);
      case '*' -> left.times(right);
      default -> left.dividedBy(right);
    };
  }

  static long apply(char operator, long left, long right) {
    return switch (operator) {
      case '+' -> Math.addExact(left, right);
      case '-' -> Math.subtractExact(left, right);
      case '*' -> Math.multiplyExact(left, right);
      default -> left % right;
    };
  }
}
