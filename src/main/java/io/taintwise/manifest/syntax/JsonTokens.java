package io.taintwise.manifest.syntax;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.base.ParserBase;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** JSON, JSON Lines, or JSON values one after another. */
final class JsonTokens implements Tokens {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Limits.NESTING).build())
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .build();

  private static final JsonFactory UNLIMITED =
      new JsonFactoryBuilder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.NESTING)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .build();

  private final @Nullable ObjectSizeLimit meter;
  private final ParserBase parser;

  JsonTokens(InputStream in) throws IOException {
    meter = new ObjectSizeLimit(in);
    parser = (ParserBase) JSON.createParser(meter);
  }

  /**
   * For text that has passed the limits once, perhaps as YAML that grew on its way to JSON. Unlike
   * Jackson's parser of bytes, this one takes half a surrogate pair in a key.
   */
  JsonTokens(Reader accepted) throws IOException {
    meter = null;
    parser = (ParserBase) UNLIMITED.createParser(accepted);
  }

  /** Runs the reading, and puts Jackson's faults in words that quote no content. */
  @Override
  public void readBy(IOConsumer<Tokens> reading) throws IOException {
    try {
      reading.accept(this);
    } catch (StreamConstraintsException fault) {
      throw new Limits.Exceeded(
          "values are nested more than "
              + Limits.NESTING
              + " deep, or a name or number is too long");
    } catch (JsonProcessingException fault) {
      throw malformed(fault);
    } finally {
      parser.close();
    }
  }

  @Override
  public Token next() throws IOException {
    JsonToken token = parser.nextToken();
    if (token == null) {
      return Token.EOF;
    }
    return switch (token) {
      case FIELD_NAME -> Token.KEY;
      case VALUE_STRING -> Token.TEXT;
      case START_OBJECT -> Token.MAP;
      case START_ARRAY -> Token.LIST;
      case END_OBJECT, END_ARRAY -> Token.END;
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Token.NUMBER;
      case VALUE_TRUE, VALUE_FALSE -> Token.BOOLEAN;
      default -> Token.NULL;
    };
  }

  @Override
  public String text() throws IOException {
    return parser.getText();
  }

  @Override
  public int line() {
    return parser.getTokenLineNr();
  }

  @Override
  public void skipChildren() throws IOException {
    parser.skipChildren();
  }

  @Override
  public void startObject() {
    if (meter != null) {
      meter.startObject();
    }
  }

  private Malformed malformed(JsonProcessingException fault) {
    String said = String.valueOf(fault.getOriginalMessage());
    String what =
        fault instanceof JsonEOFException || said.startsWith("Unexpected end-of-input")
            ? "it ends in the middle of a value; was it cut off?"
            : said.contains("UTF-8")
                ? "the text is not UTF-8"
                : "unexpected text at column " + parser.currentLocation().getColumnNr();
    return new Malformed(parser.currentLocation().getLineNr(), "not valid JSON: " + what);
  }
}
