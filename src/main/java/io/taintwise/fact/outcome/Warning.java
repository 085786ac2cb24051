package io.taintwise.fact.outcome;

import static java.util.Comparator.comparing;

import io.taintwise.fact.value.Ref;
import java.util.Comparator;

/**
 * Something that the user should know about the input. Make one with {@code Warning.about}.
 *
 * @param object empty when it is about the input as a whole
 * @param field empty when it is about the object as a whole
 */
public record Warning(WarningCode code, String object, String field, String message)
    implements Comparable<Warning> {
  private static final Comparator<Warning> ORDER =
      comparing(Warning::object)
          .thenComparing(Warning::field)
          .thenComparing(Warning::message)
          .thenComparing(Warning::code);

  public static Warning about(Ref object, String field, String message) {
    return WarningCode.OWN_RULE.about(object, field, message);
  }

  public static Warning aboutInput(String message) {
    return WarningCode.OWN_RULE.aboutInput(message);
  }

  @Override
  public int compareTo(Warning other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return (object.isEmpty() ? "" : object + ": ")
        + (field.isEmpty() ? "" : field + ": ")
        + message;
  }
}
