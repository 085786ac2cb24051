package io.taintwise.fact.value;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ways to read a label, an annotation or another field that holds text. */
public enum TextForm {
  NUMBER(TextForm::wholeNumber),
  TIME(Times::instant),
  DURATION(Times::span),
  QUANTITY(Quantity::of),
  VERSION(Version::of);

  @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
  private final Function<String, Object> parser;

  TextForm(Function<String, Object> parser) {
    this.parser = parser;
  }

  /** Null for no text, and for text that is not of this form. */
  public @Nullable Object read(@Nullable String text) {
    try {
      return text == null ? null : parser.apply(text);
    } catch (IllegalArgumentException odd) {
      return null;
    }
  }

  /** Why the text is not of this form; empty if it is. */
  public String faultIn(String text) {
    try {
      Object unused = parser.apply(text);
      return "";
    } catch (IllegalArgumentException odd) {
      return String.valueOf(odd.getMessage());
    }
  }

  private static Long wholeNumber(String text) {
    Long number = Integers.lenient(text);
    if (number == null) {
      throw new IllegalArgumentException("`" + text + "` is not a whole number");
    }
    return number;
  }
}
