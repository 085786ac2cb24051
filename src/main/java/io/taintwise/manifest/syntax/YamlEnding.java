package io.taintwise.manifest.syntax;

import io.taintwise.manifest.syntax.Tokens.Ending;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * Watches the bytes and events of a YAML stream to tell how it ends, since most cuts still parse.
 */
final class YamlEnding extends ProxyInputStream {
  private int lastByte = '\n';
  private int lastUnspacedByte = '\n';
  private @Nullable ScalarEvent lastValue;
  private int lastKeyLine;
  private int lastLine;

  YamlEnding(InputStream in) {
    super(in);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = super.read(into, offset, length);
    int at = offset + count - 1;
    lastByte = count > 0 ? into[at] : lastByte;
    while (at >= offset && (into[at] == ' ' || into[at] == '\t')) {
      at--;
    }
    lastUnspacedByte = at >= offset ? into[at] : lastUnspacedByte;
    return count;
  }

  /** {@code isKey} and {@code inCollection} say where a scalar would stand. */
  void see(Event event, boolean isKey, boolean inCollection) {
    int line = event.getStartMark().getLine();
    switch (event.getEventId()) {
      case Scalar -> {
        lastKeyLine = isKey ? line : lastKeyLine;
        lastValue = inCollection ? (ScalarEvent) event : null;
      }
      // The items of a list are not below a key in the way that a map's value is.
      case SequenceStart, SequenceEnd -> lastKeyLine = Integer.MAX_VALUE;
      case Alias -> lastValue = null;
      case StreamEnd -> lastLine = line;
      default -> {}
    }
  }

  Ending ending() {
    if (lastUnspacedByte == '\n' || lastUnspacedByte == '\r') {
      return lastByte == lastUnspacedByte ? Ending.CLEAN : Ending.IN_INDENTATION;
    }
    if (lastUnspacedByte == '}' || lastUnspacedByte == ']') {
      return Ending.CLEAN;
    }
    return endsInEntry() ? Ending.IN_ENTRY : Ending.MID_LINE;
  }

  private boolean endsInEntry() {
    ScalarEvent value = lastValue;
    if (value == null || value.getStartMark().getLine() != lastLine) {
      return false;
    }
    // A key that lost its colon parses as the value of the key above it.
    return value.getValue().isEmpty()
        ? ":-|>".indexOf(lastUnspacedByte) >= 0
        : value.isPlain() && lastKeyLine < lastLine && value.getValue().indexOf(' ') < 0;
  }
}
