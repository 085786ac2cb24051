package io.taintwise.manifest.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/** A YAML stream, with its aliases expanded. */
final class YamlTokens implements Tokens {
  /** One token, with its text and line. */
  record Piece(Token token, String text, int line) {}

  /** An anchored value that is still being read. */
  private record Recording(String anchor, int depth, int start) {}

  private record Span(int start, int end) {}

  /** SnakeYAML copies an unfinished word at each read, so small reads take quadratic time. */
  private static final int READ_CHARS = 1 << 16;

  static {
    // YAML defines these two escapes as well, and SnakeYAML's table lacks them.
    ScannerImpl.ESCAPE_REPLACEMENTS.put('/', "/");
    ScannerImpl.ESCAPE_REPLACEMENTS.put('\t', "\t");
  }

  /** The quotes and the comma or colon that JSON puts around a text. */
  private static final int PUNCTUATION_BYTES = 3;

  private final ObjectSizeLimit meter;
  private final YamlEnding end;
  private final ParserImpl parser;
  private final List<Piece> tape = new ArrayList<>();
  private final Map<String, Span> anchors = new HashMap<>();
  private final Deque<Recording> recordings = new ArrayDeque<>();
  private final Deque<Piece> replay = new ArrayDeque<>();
  private final boolean[] inMap = new boolean[Limits.NESTING + 1];
  private final boolean[] atKey = new boolean[Limits.NESTING + 1];
  private Piece current = new Piece(Token.NULL, "", 1);
  private int depth;
  private long aliasedInObject;
  private long aliasedBytes;

  YamlTokens(InputStream in) {
    meter = new ObjectSizeLimit(in);
    end = new YamlEnding(meter);
    StreamReader reader = new StreamReader(new InputStreamReader(end, UTF_8));
    try {
      // The library has no setting for this.
      FieldUtils.writeField(reader, "buffer", new char[READ_CHARS], /* forceAccess= */ true);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    parser = new ParserImpl(reader, options);
  }

  @Override
  public Token next() throws IOException {
    current = placed(replay.isEmpty() ? parse() : replay.remove());
    if (!recordings.isEmpty()) {
      record();
    }
    return current.token();
  }

  private Piece parse() throws IOException {
    try {
      while (parser.peekEvent() != null) {
        Piece piece = pieceOf(parser.getEvent());
        if (piece != null) {
          return piece;
        }
      }
      return new Piece(Token.EOF, "", current.line());
    } catch (MarkedYAMLException fault) {
      throw new Malformed(
          lineOf(fault.getProblemMark()), "not valid YAML: " + withoutContent(fault.getProblem()));
    } catch (YAMLException fault) {
      if (fault.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw new Malformed(
          current.line(),
          "not valid YAML: there is a character that YAML does not allow at or after this line");
    }
  }

  private static String withoutContent(String problem) {
    if (problem.contains("TAB")) {
      return "a tab is used for indentation";
    }
    return problem.contains("found") && !problem.contains("end of stream") && !problem.contains("<")
        ? "unexpected text; check the quoting"
        : problem;
  }

  private @Nullable Piece pieceOf(Event event) throws Malformed {
    int line = lineOf(event.getStartMark());
    end.see(event, atKey[depth], depth > 0);
    if (event instanceof AliasEvent alias) {
      return expand(alias.getAnchor(), line);
    }
    if (event instanceof NodeEvent node && node.getAnchor() != null) {
      recordings.push(new Recording(node.getAnchor(), depth, tape.size()));
    }
    return switch (event.getEventId()) {
      case Scalar -> scalar((ScalarEvent) event, line);
      case MappingStart -> new Piece(Token.MAP, "", line);
      case SequenceStart -> new Piece(Token.LIST, "", line);
      case MappingEnd, SequenceEnd -> new Piece(Token.END, "", line);
      case DocumentStart -> {
        anchors.clear();
        tape.clear();
        yield null;
      }
      default -> null;
    };
  }

  private Piece scalar(ScalarEvent scalar, int line) {
    boolean typed =
        scalar.isPlain()
            && !atKey[depth]
            && !requireNonNullElse(scalar.getTag(), "").endsWith(":str");
    return typed
        ? YamlScalars.plain(scalar.getValue(), line)
        : new Piece(Token.TEXT, scalar.getValue(), line);
  }

  private Piece expand(String anchor, int line) throws Malformed {
    Span span = anchors.get(anchor);
    if (span == null) {
      throw new Malformed(
          line,
          "not valid YAML: an alias names no earlier anchor; quote a value that starts with *");
    }
    // So that a refusal names the line of the alias, and not that of an anchor.
    current = new Piece(Token.NULL, "", line);
    for (Piece piece : tape.subList(span.start(), span.end())) {
      // Long texts count for more, so that few aliases cannot make a huge object.
      aliasedInObject += 1 + piece.text().length() / 64;
      aliasedBytes += piece.text().length() + PUNCTUATION_BYTES;
      replay.add(piece);
    }
    if (aliasedInObject > Limits.ALIASED_VALUES) {
      throw new Limits.Exceeded(
          "YAML aliases expand to more than " + Limits.ALIASED_VALUES + " values in one object");
    }
    if (aliasedBytes > Limits.ALIASED_BYTES + Limits.ALIAS_GROWTH * meter.bytesRead()) {
      throw new Limits.Exceeded(
          "YAML aliases expand to more than %s MiB plus %s times the text so far; write the values out, or split the input"
              .formatted(Limits.ALIASED_BYTES >> 20, Limits.ALIAS_GROWTH));
    }
    return replay.remove();
  }

  /** Tells keys from values, which YAML's events do not. */
  private Piece placed(Piece piece) throws Malformed {
    Token token = piece.token();
    if (token == Token.END) {
      depth--;
      return piece;
    }
    boolean opens = token == Token.MAP || token == Token.LIST;
    boolean key = atKey[depth];
    atKey[depth] = inMap[depth] && !key;
    if (key && opens) {
      throw new Malformed(
          piece.line(), "a key must be plain text; is this a template that was not rendered?");
    }
    if (opens) {
      if (++depth > Limits.NESTING) {
        throw new Limits.Exceeded("values are nested more than " + Limits.NESTING + " deep");
      }
      inMap[depth] = token == Token.MAP;
      atKey[depth] = inMap[depth];
    }
    return key == (token == Token.KEY)
        ? piece
        : new Piece(key ? Token.KEY : Token.TEXT, piece.text(), piece.line());
  }

  private void record() {
    tape.add(current);
    if (tape.size() > Limits.ANCHORED_VALUES) {
      throw new Limits.Exceeded(
          "YAML anchors hold more than " + Limits.ANCHORED_VALUES + " values");
    }
    if (recordings.element().depth() == depth) {
      Recording done = recordings.pop();
      anchors.put(done.anchor(), new Span(done.start(), tape.size()));
    }
  }

  private int lineOf(@Nullable Mark mark) {
    return mark == null ? current.line() : mark.getLine() + 1;
  }

  @Override
  public String text() {
    return current.text();
  }

  @Override
  public int line() {
    return current.line();
  }

  @Override
  public void skipChildren() throws IOException {

    int outside = depth - 1;
    while (depth > outside) {
      next();
    }
  }

  @Override
  public void startObject() {
    meter.startObject();
    aliasedInObject = 0;
  }

  @Override
  public Ending ending() {
    return end.ending();
  }
}
