package io.taintwise.manifest.syntax;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.taintwise.manifest.syntax.Tokens.Token;
import io.taintwise.manifest.syntax.YamlTokens.Piece;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One YAML value in the block style that kubectl writes: ASCII maps, lists and one-line scalars. It
 * reads these several times as fast as the full parser, and leaves anything else, errors included,
 * to that.
 */
final class PlainYaml {
  private static final String INDICATORS = "?:,[]{}#&*!|>%@`";
  private static final int LONGEST_KEY = 1000;
  private static final int DEEPEST = 40;

  /**
   * What a tape entry is. Each entry has four numbers: this, a line, and where its text starts and
   * ends.
   */
  private static final int MAP = 0;

  private static final int LIST = 1;
  private static final int END = 2;
  private static final int TEXT = 3;
  private static final int PLAIN = 4;
  private static final int SINGLE_QUOTED = 5;
  private static final int WIDTH = 4;

  private final byte[] text;
  private int[] tape;
  private int size;
  private int read;

  /**
   * The current line: its number from 0, its start, its next unread byte, its end, and the next
   * line's start.
   */
  private int line = -1;

  private int start;
  private int at;
  private int end;
  private int following;

  private PlainYaml(byte[] text) {
    this.text = text;
    tape = new int[WIDTH * (text.length / 16 + 4)];
  }

  /** The value that begins in this column of the first line; null if it is not plain. */
  static @Nullable PlainYaml parse(byte[] text, int column) {
    for (int index = 0; index < text.length; index++) {
      byte letter = text[index];
      if ((letter < ' ' || letter == 0x7f)
          && letter != '\n'
          && !(letter == '\r' && index + 1 < text.length && text[index + 1] == '\n')) {
        return null;
      }
    }
    PlainYaml yaml = new PlainYaml(text);
    yaml.nextLine();
    yaml.at = column;
    return yaml.line == 0 && yaml.node(0) && yaml.column() < 0 && yaml.tape[0] <= LIST
        ? yaml
        : null;
  }

  /** Null at the end. */
  @Nullable Piece next(int firstLine) {
    if (read == size) {
      return null;
    }
    int type = tape[read];
    int number = firstLine + tape[read + 1];
    String content =
        type <= END
            ? ""
            : new String(text, tape[read + 2], tape[read + 3] - tape[read + 2], US_ASCII);
    read += WIDTH;
    return switch (type) {
      case MAP -> new Piece(Token.MAP, "", number);
      case LIST -> new Piece(Token.LIST, "", number);
      case END -> new Piece(Token.END, "", number);
      case PLAIN -> YamlScalars.plain(content, number);
      default -> new Piece(Token.TEXT, type == TEXT ? content : content.replace("''", "'"), number);
    };
  }

  /** Goes on to the end of the map or list that just began, which is the next piece. */
  void skipChildren() {
    for (int depth = 0; depth > 0 || tape[read] != END; read += WIDTH) {
      depth += tape[read] <= LIST ? 1 : tape[read] == END ? -1 : 0;
    }
  }

  private boolean node(int depth) {
    if (at >= end || depth > DEEPEST) {
      return false;
    }
    return isDash() ? list(depth) : colon() >= 0 ? map(depth) : scalar();
  }

  private boolean list(int depth) {
    int own = column();
    add(LIST, 0, 0);
    while (column() == own && isDash()) {
      at = afterSpaces(at + 1);
      if (!node(depth + 1)) {
        return false;
      }
    }
    add(END, 0, 0);
    return column() <= own;
  }

  private boolean map(int depth) {
    int own = column();
    add(MAP, 0, 0);
    while (column() == own) {
      int colon = colon();
      if (colon < 0) {
        return false;
      }
      add(TEXT, at, colon);
      at = afterSpaces(colon + 1);
      if (!(at < end ? scalar() : valueBelow(own, depth))) {
        return false;
      }
    }
    add(END, 0, 0);
    return column() < own;
  }

  private boolean valueBelow(int own, int depth) {
    add(PLAIN, 0, 0);
    nextLine();
    if (column() > own || (column() == own && isDash())) {
      size -= WIDTH;
      return node(depth + 1);
    }
    return true;
  }

  /** Where the plain key that starts here ends; negative if there is none. */
  private int colon() {
    int stop = startsPlain() ? plainEnd() : end;
    return stop < end && text[stop] == ':' && text[stop - 1] != ' ' && stop - at < LONGEST_KEY
        ? stop
        : -1;
  }

  private boolean scalar() {
    byte first = text[at];
    if (end - at == 2 && (first == '{' || first == '[') && text[at + 1] == first + 2) {
      add(first == '{' ? MAP : LIST, 0, 0);
      add(END, 0, 0);
    } else if ((first == '"' || first == '\'') && closesAtEnd(first)) {
      add(first == '"' ? TEXT : SINGLE_QUOTED, at + 1, end - 1);
    } else if (startsPlain() && plainEnd() == end) {
      add(PLAIN, at, end);
    } else {
      return false;
    }
    nextLine();
    return true;
  }

  private boolean closesAtEnd(byte quote) {
    int index = at + 1;
    while (index < end && !(quote == '"' && text[index] == '\\')) {
      if (text[index] == quote && (quote == '"' || index + 1 == end || text[++index] != quote)) {
        return index == end - 1 && text[index] == quote;
      }
      index++;
    }
    return false;
  }

  private boolean startsPlain() {
    byte first = text[at];
    return (first >= 'a' && first <= 'z')
        || (first != '"' && first != '\'' && INDICATORS.indexOf(first) < 0 && !isDash());
  }

  /** The colon that ends a key, the start of a comment, or else the end of the line. */
  private int plainEnd() {
    for (int index = at + 1; index < end; index++) {
      byte letter = text[index];
      if (letter == ':'
          ? (index + 1 == end || text[index + 1] == ' ')
          : (letter == '#' && text[index - 1] == ' ')) {
        return index;
      }
    }
    return end;
  }

  private boolean isDash() {
    return text[at] == '-' && (at + 1 == end || text[at + 1] == ' ');
  }

  /** Negative after the last line. */
  private int column() {
    return start < text.length ? at - start : -1;
  }

  private int afterSpaces(int from) {
    int index = from;
    while (index < end && text[index] == ' ') {
      index++;
    }
    return index;
  }

  /** Passes over blank lines and comments. */
  private void nextLine() {
    do {
      line++;
      start = following;
      end = start;
      while (end < text.length && text[end] != '\n') {
        end++;
      }
      following = end + 1;
      while (end > start && text[end - 1] <= ' ') {
        end--;
      }
      at = afterSpaces(start);
    } while (start < text.length && (at == end || text[at] == '#'));
  }

  private void add(int type, int from, int to) {
    if (size == tape.length) {
      tape = Arrays.copyOf(tape, size * 2);
    }
    tape[size] = type;
    tape[size + 1] = line;
    tape[size + 2] = from;
    tape[size + 3] = to;
    size += WIDTH;
  }
}
