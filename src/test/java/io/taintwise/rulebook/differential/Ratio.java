package io.taintwise.rulebook.differential;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** An exact number, written apart from the product's so that the two cannot share a mistake. */
record Ratio(BigInteger top, BigInteger bottom) implements Comparable<Ratio> {
  static Ratio of(long top, long bottom) {
    return reduced(BigInteger.valueOf(top), BigInteger.valueOf(bottom));
  }

  static Ratio of(long whole) {
    return of(whole, 1);
  }

  private static Ratio reduced(BigInteger top, BigInteger bottom) {
    BigInteger common = bottom.signum() < 0 ? top.gcd(bottom).negate() : top.gcd(bottom);
    return new Ratio(top.divide(common), bottom.divide(common));
  }

  Ratio apply(char operator, Ratio other) {
    BigInteger mine = top.multiply(other.bottom);
    BigInteger theirs = other.top.multiply(bottom);
    BigInteger both = bottom.multiply(other.bottom);
    return switch (operator) {
      case '+' -> reduced(mine.add(theirs), both);
      case '-' -> reduced(mine.subtract(theirs), both);
      case '*' -> reduced(top.multiply(other.top), both);
      case '%' -> reduced(mine.remainder(theirs), both);
      default -> reduced(mine, theirs);
    };
  }

  BigDecimal rounded(int places, RoundingMode mode) {
    return new BigDecimal(top).divide(new BigDecimal(bottom), places, mode);
  }

  @Override
  public int compareTo(Ratio other) {
    return apply('-', other).top.signum();
  }
}
