package io.taintwise.rulebook;

import io.taintwise.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Drools' parser found in a rule file, and where.
 *
 * @param code the file's text with comments and the insides of strings blanked
 */
public record Outline(SourceFile file, String code, List<RuleInfo> rules, List<Part> parts) {

  /** One piece of the file. The positions are offsets into the file's text. */
  public record Part(PartKind kind, String name, int start, int end) {}

  /** The parts that matter to taintwise. */
  public enum PartKind {
    RULE,
    SUMMARY,
    WHEN,
    THEN,
    /** A pattern that gives one match for each fact that it finds. */
    JOINED_PATTERN,
    /** A pattern under {@code not}, {@code exists}, {@code accumulate} or {@code from}. */
    OTHER_PATTERN,
    ATTRIBUTE,
    IMPORT,
    GLOBAL,
    TYPE,
    FUNCTION_OR_QUERY
  }

  /** Each RULE among the parts must be followed by its SUMMARY, WHEN, THEN and patterns. */
  public static Outline of(SourceFile file, List<Part> parts) {
    List<RuleInfo> rules = new ArrayList<>();
    for (int at = 0; at < parts.size(); at++) {
      Part rule = parts.get(at);
      if (rule.kind() == PartKind.RULE) {
        List<Part> patterns =
            parts.subList(at + 4, parts.size()).stream()
                .takeWhile(
                    each ->
                        each.kind() == PartKind.JOINED_PATTERN
                            || each.kind() == PartKind.OTHER_PATTERN)
                .toList();
        rules.add(
            new RuleInfo(
                rule.name(),
                parts.get(at + 1).name(),
                file,
                rule.start(),
                parts.get(at + 2).start(),
                parts.get(at + 3).start(),
                rule.end(),
                patterns));
      }
    }
    return new Outline(file, RuleText.code(file.text()), rules, parts);
  }

  public List<Part> parts(PartKind kind) {
    return parts.stream().filter(each -> each.kind() == kind).toList();
  }

  /** Whether other files may use something of this one. */
  public boolean hasDeclarations() {
    return !parts(PartKind.TYPE).isEmpty() || !parts(PartKind.FUNCTION_OR_QUERY).isEmpty();
  }

  public @Nullable RuleInfo ruleAt(int offset) {
    return rules.stream()
        .filter(rule -> rule.start() <= offset && offset <= rule.end())
        .findFirst()
        .orElse(null);
  }

  public Problem problemAt(int offset, String message) {
    RuleInfo rule = ruleAt(offset);
    return file.problemAt(offset, message).about(rule == null ? "" : rule.label(), "");
  }
}
