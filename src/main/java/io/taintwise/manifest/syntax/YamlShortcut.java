package io.taintwise.manifest.syntax;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * A large YAML stream in which each item of a top-level list, and each value of a top-level key, is
 * replaced by a one-line stand-in if {@link PlainYaml} can read it. The full parser still sees the
 * rest, in its context.
 */
final class YamlShortcut extends InputStream {
  /**
   * A value that was taken out.
   *
   * @param line that of its stand-in, in this stream
   * @param removed how many lines fewer the stand-in has
   */
  record Taken(PlainYaml value, int line, int removed) {}

  /** A longer value is left in. */
  private static final int WINDOW = 256 << 10;

  private static final Pattern KEY = Pattern.compile("[A-Za-z]+: *\r?\n");
  private static final int LONGEST_KEY = 40;

  /** Random, so that no document can have it. */
  private final String tag = "!t" + Long.toHexString(ThreadLocalRandom.current().nextLong());

  private final InputStream in;
  private final byte[] buffer = new byte[4 * WINDOW];
  private final Deque<Taken> taken = new ArrayDeque<>();
  private ByteBuffer out = ByteBuffer.allocate(0);
  private int at;
  private int limit;
  private boolean ended;
  private boolean midLine;
  private int line = 1;
  private int removedSoFar;

  /** The top-level key on the line before; empty if there is none. */
  private String keyAbove = "";

  private int itemIndent;

  YamlShortcut(InputStream in) {
    this.in = in;
  }

  boolean isStandIn(String scalarTag) {
    return tag.equals(scalarTag);
  }

  /** The value of the next stand-in. */
  PlainYaml take() {
    Taken next = taken.remove();
    removedSoFar += next.removed();
    return next.value();
  }

  /** Whether a stand-in was taken for part of a text, so that what it stands for was lost. */
  boolean hasUntaken() {
    return !taken.isEmpty();
  }

  /** The line of the input for one of this stream that lies after the last stand-in taken. */
  int originalLine(int own) {
    int original = own + removedSoFar;
    for (Taken each : taken) {
      original += each.line() < own ? each.removed() : 0;
    }
    return original;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  /** Gives little at a time, so that the parser reads few values ahead. */
  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!out.hasRemaining() && !advance()) {
      return -1;
    }
    int count = Math.min(length, out.remaining());
    out.get(into, offset, count);
    return count;
  }

  private boolean advance() throws IOException {
    fill();
    if (at == limit) {
      return false;
    }
    int lineEnd = lineEnd(at);
    int indent = indentAt(at);
    String key = keyAbove;
    keyAbove = "";
    if (key.equals("items")) {
      itemIndent = indent;
    } else if (indent == 0 && !midLine) {
      itemIndent = 0;
    }
    boolean item =
        !midLine
            && indent == itemIndent
            && at + indent + 1 < limit
            && buffer[at + indent] == '-'
            && buffer[at + indent + 1] == ' ';
    if (item
        ? takeOut(indent + 2, indent)
        : (indent > 0 && !key.isEmpty() && !key.equals("items") && takeOut(indent, 0))) {
      return true;
    }
    if (indent == 0 && !midLine && lineEnd - at < LONGEST_KEY) {
      String text = new String(buffer, at, lineEnd - at, US_ASCII);
      keyAbove = KEY.matcher(text).matches() ? text.substring(0, text.indexOf(':')) : "";
    }
    out = ByteBuffer.wrap(buffer, at, lineEnd - at);
    // To the full parser, a lone carriage return ends a line too.
    for (; at < lineEnd; at++) {
      line += buffer[at] == '\r' && at + 1 < limit && buffer[at + 1] != '\n' ? 1 : 0;
    }
    midLine = buffer[lineEnd - 1] != '\n';
    line += midLine ? 0 : 1;
    return true;
  }

  /**
   * Takes out the value that starts in this column, and lasts for as long as lines are indented
   * more than its parent.
   */
  private boolean takeOut(int column, int parentIndent) {
    int end = lineEnd(at);
    int removed = 0;
    while (end < limit && end - at < WINDOW && continues(end, parentIndent)) {
      end = lineEnd(end);
      removed++;
    }
    // What follows must be seen to end it.
    boolean whole = end < limit ? !continues(end, parentIndent) : ended;
    PlainYaml value =
        whole && buffer[Math.min(at + column, end - 1)] > ' '
            ? PlainYaml.parse(Arrays.copyOfRange(buffer, at, end), column)
            : null;
    if (value == null) {
      return false;
    }
    out =
        ByteBuffer.wrap(
            (new String(buffer, at, column, US_ASCII) + tag + " ''\n").getBytes(US_ASCII));
    taken.add(new Taken(value, line++, removed));
    at = end;
    return true;
  }

  private boolean continues(int lineStart, int parentIndent) {
    int indent = indentAt(lineStart);
    int first = lineStart + indent < limit ? buffer[lineStart + indent] & 0xff : '\n';
    return indent > parentIndent || first < ' ' || first == '#' || first > '~';
  }

  private int indentAt(int lineStart) {
    int index = lineStart;
    while (index < limit && buffer[index] == ' ') {
      index++;
    }
    return index - lineStart;
  }

  /** Just after the line break, or the end of what has been read. */
  private int lineEnd(int from) {
    int index = from;
    while (index < limit && buffer[index] != '\n') {
      index++;
    }
    return Math.min(limit, index + 1);
  }

  private void fill() throws IOException {
    if (!ended && limit - at < WINDOW) {
      System.arraycopy(buffer, at, buffer, 0, limit - at);
      limit -= at;
      at = 0;
      limit += in.readNBytes(buffer, limit, buffer.length - limit);
      ended = limit < buffer.length;
    }
  }
}
