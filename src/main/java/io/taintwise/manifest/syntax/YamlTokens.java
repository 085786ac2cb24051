package io.taintwise.manifest.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** A YAML stream, with its aliases expanded. */
final class YamlTokens implements Tokens {
  record Piece(Token token, String text, int line) {}

  /** An anchored value that is still being read. */
  private record Recording(String anchor, int depth, int start) {}

  private record Span(int start, int end) {}

  private static final LoadSettings SETTINGS =
      LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).setBufferSize(1 << 16).build();

  private final Meter meter;
  private final @Nullable YamlShortcut shortcut;
  private final ParserImpl parser;
  private final List<Piece> tape = new ArrayList<>();
  private final Map<String, Span> anchors = new HashMap<>();
  private final Deque<Recording> recordings = new ArrayDeque<>();
  private final Deque<Piece> replay = new ArrayDeque<>();
  private final boolean[] inMap = new boolean[Limits.NESTING + 1];
  private final boolean[] atKey = new boolean[Limits.NESTING + 1];
  private Piece current = new Piece(Token.NULL, "", 1);
  private int depth;
  private long aliased;
  private @Nullable PlainYaml plain;
  private int plainLine;

  /** With {@code large}, plain values bypass the full parser. */
  YamlTokens(InputStream in, boolean large) {
    meter = new Meter(in);
    shortcut = large ? new YamlShortcut(meter) : null;
    parser =
        new ParserImpl(
            SETTINGS,
            new StreamReader(
                SETTINGS, new InputStreamReader(shortcut != null ? shortcut : meter, UTF_8)));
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
    Piece next = plain == null ? null : plain.next(plainLine);
    if (next != null) {
      return next;
    }
    plain = null;
    try {
      while (parser.hasNext()) {
        Piece piece = pieceOf(parser.next());
        if (piece != null) {
          return piece;
        }
      }
      if (shortcut != null && shortcut.hasUntaken()) {
        throw new Malformed(
            current.line(), "not valid YAML: a text of several lines is not indented");
      }
      return new Piece(Token.EOF, "", current.line());
    } catch (MarkedYamlEngineException fault) {
      throw new Malformed(
          lineOf(fault.getProblemMark()), "not valid YAML: " + withoutContent(fault.getProblem()));
    } catch (YamlEngineException fault) {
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
    if (event instanceof AliasEvent alias) {
      return expand(alias.getAlias().getValue(), line);
    }
    if (event instanceof NodeEvent node && node.getAnchor().isPresent()) {
      recordings.push(
          new Recording(node.getAnchor().map(Anchor::getValue).orElseThrow(), depth, tape.size()));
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
    if (shortcut != null && shortcut.isStandIn(scalar.getTag().orElse(""))) {
      plain = shortcut.take();
      plainLine = line;
      return requireNonNull(plain.next(line));
    }
    boolean typed =
        scalar.isPlain() && !atKey[depth] && !scalar.getTag().orElse("").endsWith(":str");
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
    for (Piece piece : tape.subList(span.start(), span.end())) {
      // Long texts count for more, so that few aliases cannot make a huge object.
      aliased += 1 + piece.text().length() / 64;
      replay.add(piece);
    }
    if (aliased > Limits.ALIASED_VALUES) {
      throw new Limits.Exceeded(
          "YAML aliases expand to more than " + Limits.ALIASED_VALUES + " values in one object");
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

  private int lineOf(Optional<Mark> mark) {
    if (mark.isEmpty()) {
      return current.line();
    }
    int line = mark.get().getLine() + 1;
    return shortcut == null ? line : shortcut.originalLine(line);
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
    if (plain != null && recordings.isEmpty()) {
      plain.skipChildren();
    }
    int outside = depth - 1;
    while (depth > outside) {
      next();
    }
  }

  @Override
  public void startObject() {
    meter.startObject();
    aliased = 0;
  }
}
