package io.taintwise.rulebook.syntax;

import io.taintwise.problem.Problem;

/** Something in a rule file that the language does not allow, and where it stands. */
public final class Mistake extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Span span;

  private final boolean isNew;

  Mistake(Span span, String message) {
    this(span, message, true);
  }

  private Mistake(Span span, String message, boolean isNew) {
    super(message, null, false, false);
    this.span = span;
    this.isNew = isNew;
  }

  /** One that only follows from an earlier one, and is not worth telling. */
  public static Mistake followingOn(Span span) {
    return new Mistake(span, "see the earlier error", false);
  }

  public boolean isNew() {
    return isNew;
  }

  /** {@code rule} is the name of the rule that it stands in, or empty. */
  public Problem problem(String rule) {
    return span.problem(String.valueOf(getMessage()))
        .about(rule.isEmpty() ? "" : "rule \"" + rule + "\"", "");
  }
}
