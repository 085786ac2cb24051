package io.taintwise.manifest.syntax;

import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;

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

  /** How the text stops. JSON shows a cut by itself, so this matters for YAML only. */
  enum Ending {
    /** At a line end or a closing bracket. */
    CLEAN,
    /** After a value or a comment, which may or may not be whole. */
    MID_LINE,
    /** In the white space that begins a line. */
    IN_INDENTATION,
    /** After a `key:` or a `-` with no value, or in the first key below one. */
    IN_ENTRY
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

  default void readBy(IOConsumer<Tokens> reading) throws IOException {
    reading.accept(this);
  }

  Token next() throws IOException;

  /** The current key or scalar. */
  String text() throws IOException;

  int line();

  /** Passes over the rest of the map or list that just began. */
  void skipChildren() throws IOException;

  /** Starts counting towards the limits on one object. */
  void startObject();

  /** Known once every token is read. */
  default Ending ending() {
    return Ending.CLEAN;
  }
}
