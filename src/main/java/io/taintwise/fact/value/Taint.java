package io.taintwise.fact.value;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A taint apart from any target, written {@code key=value:Effect}.
 *
 * @param value empty when it has none
 */
public record Taint(String key, String value, Effect effect) implements Comparable<Taint> {
  private static final Comparator<Taint> ORDER =
      comparing(Taint::key).thenComparing(Taint::effect).thenComparing(Taint::value);

  public Taint {
    requireNonNull(key, "a taint needs a key");
    requireNonNull(value, "a taint's value may be empty, but not null");
    requireNonNull(effect, "a taint needs an effect");
  }

  /** This taint without its value. A target carries one taint of each identity at most. */
  public Taint identity() {
    return value.isEmpty() ? this : new Taint(key, "", effect);
  }

  /** {@code key=value}, or the key alone when there is no value. */
  public String pair() {
    return value.isEmpty() ? key : key + "=" + value;
  }

  /** The value as a canonical 64-bit integer, or null. */
  public @Nullable Long number() {
    return Integers.canonical(value);
  }

  @Override
  public int compareTo(Taint other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return pair() + ":" + effect;
  }
}
