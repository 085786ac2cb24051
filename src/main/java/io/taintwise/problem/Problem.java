package io.taintwise.problem;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/**
 * One thing that is wrong. A part that is not known is empty, or 0.
 *
 * @param excerpt the source line, for rule files only: a manifest's line may hold a secret
 */
public record Problem(
    String source,
    int line,
    int column,
    String object,
    String field,
    String message,
    String excerpt) {
  public static Problem of(String message) {
    return at("", 0, message);
  }

  public static Problem at(String source, int line, String message) {
    return new Problem(source, line, 0, "", "", message, "");
  }

  /** A copy that names this object and this field path. */
  public Problem about(String name, String path) {
    return new Problem(source, line, column, name, path, message, excerpt);
  }

  /** A copy with this source line as its excerpt, marked at this column. */
  public Problem showing(String text, int position) {
    return new Problem(source, line, position, object, field, message, text);
  }

  @Override
  public String toString() {
    String place = source + (line > 0 ? ":" + line : "") + (column > 0 ? ":" + column : "");
    return Stream.of(place, object, field, message)
        .filter(part -> !part.isEmpty())
        .collect(joining(": "));
  }
}
