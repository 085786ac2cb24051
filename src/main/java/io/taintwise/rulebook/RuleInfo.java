package io.taintwise.rulebook;

import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;

/**
 * One rule, as its file has it. The three positions are offsets into the file's text.
 *
 * @param summary its {@code @summary}, or empty
 */
public record RuleInfo(
    String name, String summary, SourceFile file, int start, int when, int then, int end) {
  public int line() {
    return file.lineAt(start);
  }

  /** Its conditions and its consequence, without comments. */
  public String body() {
    return Outline.withoutComments(file.text().substring(when, end));
  }

  /** Changes when the rule is edited, but not when it moves or is laid out anew. */
  public String digest() {
    return Text.digest(body().replaceAll("\\s+", ""), 12);
  }

  public Problem problem(String message) {
    return Problem.at(file.shown(), line(), message)
        .about(label(), "")
        .showing(file.line(line()), 0);
  }

  String label() {
    return "rule \"" + name + "\"";
  }
}
