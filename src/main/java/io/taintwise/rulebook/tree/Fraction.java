package io.taintwise.rulebook.tree;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** An exact number, in lowest terms. Rules have these in place of floating point. */
public record Fraction(BigInteger numerator, BigInteger denominator)
    implements Comparable<Fraction> {
  /** Repeated squaring would otherwise fill the memory. */
  private static final int MOST_BITS = 4096;

  public Fraction {
    if (denominator.signum() == 0) {
      throw new ArithmeticException("division by zero");
    }
    if (!denominator.equals(BigInteger.ONE)) {
      BigInteger common =
          numerator.gcd(denominator).multiply(BigInteger.valueOf(denominator.signum()));
      numerator = numerator.divide(common);
      denominator = denominator.divide(common);
    }
    if (numerator.bitLength() + denominator.bitLength() > MOST_BITS) {
      throw new ArithmeticException("the number has too many digits");
    }
  }

  public static Fraction of(long whole) {
    return of(BigInteger.valueOf(whole));
  }

  public static Fraction of(BigInteger whole) {
    return new Fraction(whole, BigInteger.ONE);
  }

  /** Reads digits with a decimal point, such as {@code 0.25}. */
  public static Fraction parse(String text) {
    if (!text.matches("[-+]?[0-9]{1,40}(\\.[0-9]{1,40})?")) {
      throw new NumberFormatException("`" + text + "` is not a number, such as 3 or 0.25");
    }
    BigDecimal decimal = new BigDecimal(text);
    return new Fraction(decimal.unscaledValue(), BigInteger.TEN.pow(decimal.scale()));
  }

  public Fraction plus(Fraction other) {
    return new Fraction(
        numerator.multiply(other.denominator).add(other.numerator.multiply(denominator)),
        denominator.multiply(other.denominator));
  }

  public Fraction minus(Fraction other) {
    return plus(other.negated());
  }

  public Fraction times(Fraction other) {
    return new Fraction(
        numerator.multiply(other.numerator), denominator.multiply(other.denominator));
  }

  public Fraction dividedBy(Fraction other) {
    return new Fraction(
        numerator.multiply(other.denominator), denominator.multiply(other.numerator));
  }

  public Fraction negated() {
    return new Fraction(numerator.negate(), denominator);
  }

  public int sign() {
    return numerator.signum();
  }

  public boolean isWhole() {
    return denominator.equals(BigInteger.ONE);
  }

  public BigInteger rounded(RoundingMode mode) {
    return isWhole() ? numerator : decimal(0, mode).toBigInteger();
  }

  private BigDecimal decimal(int places, RoundingMode mode) {
    return new BigDecimal(numerator).divide(new BigDecimal(denominator), places, mode);
  }

  @Override
  public int compareTo(Fraction other) {
    return numerator.multiply(other.denominator).compareTo(other.numerator.multiply(denominator));
  }

  /** To six decimal places at most. */
  @Override
  public String toString() {
    return decimal(6, RoundingMode.HALF_UP).stripTrailingZeros().toPlainString();
  }
}
