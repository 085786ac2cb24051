package io.taintwise.rulebook.syntax;

import io.taintwise.problem.Problem;
import io.taintwise.rulebook.SourceFile;
import org.apache.commons.lang3.StringUtils;

/**
 * A stretch of a rule file, by offsets into its text.
 *
 * @param mark where a message about it points, such as the last name of {@code taint.key}
 */
public record Span(SourceFile file, int start, int end, int mark) {
  public Span(SourceFile file, int start, int end) {
    this(file, start, end, start);
  }

  /** From the start of this to the end of the other, with the other's mark. */
  public Span through(Span last) {
    return new Span(file, start, last.end, last.mark);
  }

  public Span markedAtStart() {
    return new Span(file, start, end);
  }

  /** A place with no text, for what a rule implies and its author did not write. */
  public Span implied() {
    return new Span(file, start, start);
  }

  public boolean isImplied() {
    return start == end;
  }

  /** As the author wrote it, on one line. */
  public String text() {
    return StringUtils.normalizeSpace(file.text().substring(start, end));
  }

  /** Its text in backticks, shortened for a message. */
  public String quoted() {
    return "`" + StringUtils.abbreviateMiddle(text(), "…", 80) + "`";
  }

  public Problem problem(String message) {
    return file.problemAt(mark, message);
  }

  public Mistake mistake(String message) {
    return new Mistake(this, message);
  }
}
