package io.taintwise.manifest.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.taintwise.manifest.syntax.Tokens.Token;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Opens a stream as YAML or JSON, whichever it is. */
public final class Documents {
  private static final int HEAD_BYTES = 1 << 20;
  private static final int DUMP_START_BYTES = 100;
  private static final Pattern DUMP_START =
      Pattern.compile(
          "\\s*(\\{[^{]*\"kind\": ?\"\\w+List\"|(---\\s+)?(apiVersion: v1\\s+(items|kind: \\w+List)|kind: \\w+List)|==== START)");

  private Documents() {}

  /**
   * Runs the reading, and turns whatever stops it into a {@link Refusal} that names the source and
   * line.
   */
  public static void read(String source, InputStream bytes, IOConsumer<Tokens> reading) {
    Tokens tokens = null;
    try {
      InputStream in = withoutLogs(Text.asUtf8(bytes));
      byte[] head = in.readNBytes(HEAD_BYTES);
      InputStream start = new ByteArrayInputStream(head);
      InputStream whole = head.length < HEAD_BYTES ? start : new SequenceInputStream(start, in);
      tokens = isJson(head) ? new JsonTokens(whole) : new YamlTokens(whole);
      tokens.readBy(reading);
    } catch (Tokens.Malformed fault) {
      throw refusal(Cause.UNREADABLE, source, fault.line(), fault.getMessage());
    } catch (Limits.Exceeded fault) {
      int line = tokens == null ? 0 : tokens.line();
      throw refusal(Cause.TOO_LARGE, source, line, fault.getMessage());
    } catch (IOException fault) {
      throw refusal(Cause.UNREADABLE, source, 0, "cannot be read: " + fault.getMessage());
    }
  }

  private static Refusal refusal(Cause cause, String source, int line, @Nullable String message) {
    return new Refusal(cause, Problem.at(source, line, String.valueOf(message)));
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
  public static void readAccepted(String source, InputStream json, IOConsumer<Tokens> reading) {
    try {
      new JsonTokens(new InputStreamReader(json, UTF_8)).readBy(reading);
    } catch (IOException fault) {
      throw refusal(Cause.UNREADABLE, source, 0, "cannot be read: " + fault.getMessage());
    }
  }

  /** Every document that is not empty, whole. For small inputs. */
  public static List<Value> whole(String source, byte[] bytes) {
    List<Value> documents = new ArrayList<>();
    read(source, new ByteArrayInputStream(bytes), into(documents, WantedFields.WHOLE));
    documents.removeIf(document -> document.type() == Token.NULL);
    return documents;
  }

  private static IOConsumer<Tokens> into(List<Value> documents, WantedFields shape) {
    return tokens -> {
      TreeBuilder builder = new TreeBuilder(tokens);
      for (Token token = tokens.next(); token != Token.EOF; token = tokens.next()) {
        documents.add(builder.value(token, shape));
      }
    };
  }

  /** An object that was accepted once, with only these fields. */
  public static Value pruned(String json, WantedFields shape) {
    return requireNonNull(json(json, shape));
  }

  /** The one JSON value that the text holds; null when it holds anything else. */
  public static @Nullable Value json(String text) {
    return json(text, WantedFields.WHOLE);
  }

  private static @Nullable Value json(String text, WantedFields shape) {
    List<Value> values = new ArrayList<>();
    try {
      new JsonTokens(new StringReader(text)).readBy(into(values, shape));
    } catch (IOException | Limits.Exceeded unreadable) {
      return null;
    }
    return values.size() == 1 ? values.get(0) : null;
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
