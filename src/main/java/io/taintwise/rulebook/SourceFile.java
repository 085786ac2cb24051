package io.taintwise.rulebook;

import io.taintwise.problem.Problem;

/**
 * A rule, test or policy file.
 *
 * @param path relative to its folder, with forward slashes
 * @param shown how messages name it
 */
public record SourceFile(String path, String shown, String text) {
  /** The text of a line, counted from 1; empty past the end. */
  public String line(int number) {
    return number < 1 ? "" : text.lines().skip(number - 1L).findFirst().orElse("");
  }

  public int lineAt(int offset) {
    return 1 + (int) text.substring(0, offset).chars().filter(letter -> letter == '\n').count();
  }

  public Problem problemAt(int offset, String message) {
    int line = lineAt(offset);
    return Problem.at(shown, line, message)
        .showing(line(line), offset - text.lastIndexOf('\n', offset - 1));
  }
}
