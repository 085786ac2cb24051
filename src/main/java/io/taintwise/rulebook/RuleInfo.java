package io.taintwise.rulebook;

import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;
import java.util.List;

/**
 * One rule, as its file has it. The four positions are offsets into the file's text.
 *
 * @param summary its {@code @summary}, or empty
 * @param patterns those of its conditions, each named after the type that it matches
 */
public record RuleInfo(
    String name,
    String summary,
    SourceFile file,
    int start,
    int when,
    int then,
    int end,
    List<Outline.Part> patterns) {

  public boolean matches(Class<?> fact) {
    return patterns.stream().anyMatch(pattern -> pattern.name().endsWith(fact.getSimpleName()));
  }

  /** Whether its consequence has this word. */
  public boolean mentionsInThen(String word) {
    return RuleText.hasWord(RuleText.code(file.text().substring(then, end)), word);
  }

  public int line() {
    return file.lineAt(start);
  }

  /** Its conditions and its consequence, without comments. */
  public String body() {
    return RuleText.withoutComments(file.text().substring(when, end));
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

  public String label() {
    return "rule \"" + name + "\"";
  }
}
