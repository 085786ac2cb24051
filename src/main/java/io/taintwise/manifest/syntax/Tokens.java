package io.taintwise.manifest.syntax;

import java.io.IOException;

/** YAML or JSON as one stream of tokens. Documents follow each other with no token between them. */
public interface Tokens {
  /** {@code END} closes a map or a list. */
  enum Token {
    MAP,
    LIST,
    END,
    KEY,
    TEXT,
    NUMBER,
    BOOLEAN,
    NULL,
    EOF
  }

  /** The text is not well formed. The message never quotes it, since it may be a Secret's. */
  final class Malformed extends IOException {
    private static final long serialVersionUID = 1;
    private final int line;

    Malformed(int line, String message) {
      super(message);
      this.line = line;
    }

    public int line() {
      return line;
    }
  }

  Token next() throws IOException;

  /** The current key or scalar. */
  String text() throws IOException;

  int line();

  /** Passes over the rest of the map or list that just began. */
  void skipChildren() throws IOException;

  /** Starts counting towards the limits on one object. */
  void startObject();

  /** At the end: whether the text stopped in the middle of a line, where a cut would not show. */
  default boolean endsMidLine() {
    return false;
  }
}
