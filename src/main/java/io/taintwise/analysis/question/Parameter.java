package io.taintwise.analysis.question;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * One parameter of a question.
 *
 * @param name as a route and a rule test have it
 * @param label stands for its value in the help; empty for a switch
 * @param parser throws {@link IllegalArgumentException}
 */
public record Parameter<T>(
    String name, String label, String description, Use use, Function<String, T> parser) {
  /** Where it is given, and how often. */
  public enum Use {
    ONCE,
    REPEATED,
    /** A command's first word, and the end of a route's path. */
    SUBJECT,
    /** A command's first words, and a repeated parameter of a route. */
    SUBJECTS,
    /** Only a command has it, since it sets the exit status. */
    GATE,
    /** Only a route has it, since it shapes the JSON for the console. */
    ROUTE_ONLY
  }

  public static Parameter<Boolean> toggle(String name, String description, Use use) {
    return new Parameter<>(name, "", description, use, text -> oneOf(text, List.of(true, false)));
  }

  static Parameter<Integer> number(String name, String description, Use use, int least) {
    return new Parameter<>(name, "N", description, use, text -> wholeNumber(text, least));
  }

  private static int wholeNumber(String text, int least) {
    long number = text.matches("[0-9]{1,10}") ? Long.parseLong(text) : -1;
    if (number < least || number > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "must be a whole number from " + least + " to " + Integer.MAX_VALUE);
    }
    return (int) number;
  }

  /** Throws {@link IllegalArgumentException} unless one of the values is written so. */
  public static <T> T oneOf(String text, List<T> values) {
    return values.stream()
        .filter(value -> value.toString().equals(text))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("`" + text + "` is not one of " + values));
  }

  public boolean repeats() {
    return use == Use.REPEATED || use == Use.SUBJECTS;
  }

  public boolean isPositional() {
    return use == Use.SUBJECT || use == Use.SUBJECTS;
  }

  /** As a command has it, such as {@code --max-parallel}. */
  public String flag() {
    return isPositional() ? label : "--" + name.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }
}
