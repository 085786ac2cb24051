package io.taintwise.fact.value;

import org.jspecify.annotations.Nullable;

/** The two ways in which Kubernetes reads an integer out of a label or taint value. */
public final class Integers {
  private Integers() {}

  public static @Nullable Long lenient(@Nullable String text) {
    try {
      // Most taints have no value, and an exception is slow.
      return text == null || text.isEmpty() ? null : Long.valueOf(text);
    } catch (NumberFormatException notAnInteger) {
      return null;
    }
  }

  /** Refuses {@code 05}, {@code +5} and {@code -0}. */
  static @Nullable Long canonical(String text) {
    Long number = lenient(text);
    return number != null && number.toString().equals(text) ? number : null;
  }
}
