package io.taintwise.manifest.syntax;

import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import java.io.IOException;
import java.io.InputStream;

/**
 * Jackson's parser, with a quicker way past values that nobody reads: it follows only brackets,
 * strings and lines, where Jackson would look up every key. Half of a pod's bytes are such values.
 */
final class SkimmingParser extends UTF8StreamJsonParser {
  /**
   * A small input is checked in full, since that costs nothing and it was probably typed by hand.
   */
  private static final long CHECKED_BYTES = 1 << 20;

  private static final int BUFFER_BYTES = 1 << 13;

  SkimmingParser(IOContext context, int features, InputStream in, ByteQuadsCanonicalizer keys) {
    super(
        context, features, in, null, keys, context.allocReadIOBuffer(BUFFER_BYTES), 0, 0, 0, true);
  }

  /** Passes over the map or list that just began. */
  void skim() throws IOException {
    if (_currInputProcessed < CHECKED_BYTES) {
      skipChildren();
      return;
    }
    int depth = 1;
    boolean inString = false;
    int at = _inputPtr;
    while (true) {
      byte[] bytes = _inputBuffer;
      int end = _inputEnd;
      while (at < end) {
        byte next = bytes[at++];
        if (inString) {
          inString = next != '"';
          at += next == '\\' ? 1 : 0;
        } else if (next == '"') {
          inString = true;
        } else if (next == '{' || next == '[') {
          _streamReadConstraints.validateNestingDepth(_parsingContext.getNestingDepth() + depth++);
        } else if (next == '\n') {
          _currInputRow++;
          _currInputRowStart = at;
        } else if ((next == '}' || next == ']') && --depth == 0) {
          // Jackson reads the closing bracket itself, and so leaves the value.
          _inputPtr = at - 1;
          nextToken();
          return;
        }
      }
      at -= end;
      _inputPtr = end;
      _loadMoreGuaranteed();
    }
  }
}
