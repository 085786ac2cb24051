package io.taintwise.manifest.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens a stream as YAML or JSON, whichever it is. */
public final class Documents {
  private static final int HEAD_BYTES = 1 << 20;
  private static final int DUMP_START_BYTES = 100;
  private static final Pattern DUMP_START =
      Pattern.compile(
          "\\s*(\\{[^{]*\"kind\": ?\"\\w+List\"|(---\\s+)?(apiVersion: v1\\s+(items|kind: \\w+List)|kind: \\w+List)|==== START)");

  /** What to do with the tokens. */
  public interface Reading {
    void read(Tokens tokens) throws IOException;
  }

  private Documents() {}

  /**
   * Runs the reading, and turns whatever stops it into a {@link Refusal} that names the source and
   * line.
   */
  public static void read(String source, InputStream bytes, Reading reading) {
    Tokens tokens = null;
    try {
      InputStream in = withoutLogs(Text.asUtf8(bytes));
      byte[] head = in.readNBytes(HEAD_BYTES);
      InputStream whole =
          head.length < HEAD_BYTES
              ? new ByteArrayInputStream(head)
              : new SequenceInputStream(new ByteArrayInputStream(head), in);
      if (isJson(head)) {
        try (JsonTokens json = new JsonTokens(whole)) {
          tokens = json;
          reading.read(json);
        }
      } else {
        tokens = new YamlTokens(whole);
        reading.read(tokens);
      }
    } catch (Tokens.Malformed fault) {
      throw new Refusal(
          Cause.UNREADABLE, Problem.at(source, fault.line(), String.valueOf(fault.getMessage())));
    } catch (Limits.Exceeded fault) {
      throw new Refusal(
          Cause.TOO_LARGE,
          Problem.at(
              source, tokens == null ? 0 : tokens.line(), String.valueOf(fault.getMessage())));
    } catch (IOException fault) {
      throw new Refusal(
          Cause.UNREADABLE, Problem.at(source, 0, "cannot be read: " + fault.getMessage()));
    }
  }

  /** Only what starts as a dump does pays for the search: with its nodes, or with a log. */
  private static InputStream withoutLogs(InputStream in) throws IOException {
    byte[] start = in.readNBytes(DUMP_START_BYTES);
    InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), in);
    return DUMP_START.matcher(new String(start, UTF_8)).lookingAt()
        ? new WithoutLogs(whole)
        : whole;
  }

  /** Reads JSON that was accepted once. No limit may keep it out now. */
  public static void readAccepted(String source, InputStream json, Reading reading) {
    try (JsonTokens tokens = new JsonTokens(new InputStreamReader(json, UTF_8))) {
      reading.read(tokens);
    } catch (IOException fault) {
      throw new Refusal(
          Cause.UNREADABLE, Problem.at(source, 0, "cannot be read: " + fault.getMessage()));
    }
  }

  /** Every document that is not empty, whole. For small inputs. */
  public static List<Value> whole(String source, byte[] bytes) {
    List<Value> documents = new ArrayList<>();
    read(
        source,
        new ByteArrayInputStream(bytes),
        tokens -> {
          TreeBuilder builder = new TreeBuilder(tokens);
          for (Tokens.Token token = tokens.next();
              token != Tokens.Token.EOF;
              token = tokens.next()) {
            if (token != Tokens.Token.NULL) {
              documents.add(builder.value(token, WantedFields.WHOLE));
            }
          }
        });
    return documents;
  }

  /** The first document, whole. It is null, as YAML has it, if there is none. */
  public static Value one(String source, InputStream bytes) {
    List<Value> found = new ArrayList<>();
    read(
        source,
        bytes,
        tokens -> {
          Tokens.Token first = tokens.next();
          found.add(
              first == Tokens.Token.EOF
                  ? new Value(Tokens.Token.NULL, 0, "")
                  : new TreeBuilder(tokens).value(first, WantedFields.WHOLE));
        });
    return found.get(0);
  }

  /** An object that was accepted once, with only these fields. */
  public static Value pruned(String json, WantedFields shape) {
    try (JsonTokens tokens = new JsonTokens(new StringReader(json))) {
      return new TreeBuilder(tokens).value(tokens.next(), shape);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** The one JSON value that the text holds; null when it holds anything else. */
  public static @Nullable Value json(String text) {
    try (JsonTokens tokens = new JsonTokens(new StringReader(text))) {
      Tokens.Token first = tokens.next();
      Value value =
          first == Tokens.Token.EOF
              ? null
              : new TreeBuilder(tokens).value(first, WantedFields.WHOLE);
      return tokens.next() == Tokens.Token.EOF ? value : null;
    } catch (IOException | Limits.Exceeded unreadable) {
      return null;
    }
  }

  /**
   * YAML's flow style also starts with a bracket, but leaves its keys unquoted or separates
   * documents with dashes.
   */
  private static boolean isJson(byte[] head) {
    int at = 0;
    boolean bracket = false;
    while (at < head.length
        && (Character.isWhitespace(head[at]) || head[at] == '{' || head[at] == '[')) {
      bracket |= !Character.isWhitespace(head[at++]);
    }
    if (!bracket || (at < head.length && head[at] != '"' && head[at] != '}' && head[at] != ']')) {
      return false;
    }
    for (; at + 3 < head.length; at++) {
      if (head[at] == '\n' && head[at + 1] == '-' && head[at + 2] == '-' && head[at + 3] == '-') {
        return false;
      }
    }
    return true;
  }
}
