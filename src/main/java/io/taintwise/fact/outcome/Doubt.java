package io.taintwise.fact.outcome;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.util.Comparator;

/**
 * Something that the answer depends on, and that could not be checked. Unless its code is assumed,
 * the answer is unsure and its gates fail. Make one with a {@link WarningCode}'s {@code doubt}.
 *
 * @param object what it is about; empty for the input as a whole
 * @param rule the rule whose taints and evictions the service holds meanwhile; empty for none
 */
public record Doubt(WarningCode code, String object, String message, String rule)
    implements Comparable<Doubt> {
  private static final Comparator<Doubt> ORDER =
      comparing(Doubt::code)
          .thenComparing(Doubt::object)
          .thenComparing(Doubt::rule)
          .thenComparing(Doubt::message);

  public Doubt inRule(String name) {
    return new Doubt(code, object, message, requireNonNull(name));
  }

  @Override
  public int compareTo(Doubt other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return (object.isEmpty() ? "" : object + ": ") + message + " [" + code + "]";
  }
}
