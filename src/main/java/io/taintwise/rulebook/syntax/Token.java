package io.taintwise.rulebook.syntax;

/**
 * One word, literal or symbol of a rule file.
 *
 * @param text for a string, its value; for a fault, what is wrong
 */
public record Token(Kind kind, String text, Span span) {
  /** What sort of token it is. */
  public enum Kind {
    WORD,
    STRING,
    NUMBER,
    SYMBOL,
    /** Text that cannot be read, after which nothing follows. */
    FAULT,
    END_OF_FILE
  }

  /** Whether it is this word or symbol. */
  public boolean is(String written) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equals(written);
  }
}
