package io.taintwise.rulebook.syntax;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.rulebook.RuleText;
import io.taintwise.rulebook.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one rule, found in its text alone. That needs no parser to load, and works on a rule
 * that is still being typed. Positions are offsets into the file.
 *
 * @param code the file's text with comments and the insides of strings blanked
 */
public record RuleSyntax(
    SourceFile file, String code, int when, int then, int end, List<FactPattern> patterns) {
  private static final Pattern WHEN = Pattern.compile("(?<![\\w$.])when\\b");
  private static final Pattern THEN = Pattern.compile("(?<![\\w$.])then\\b");
  private static final Pattern END = Pattern.compile("(?<![\\w$.])end\\b(?!\\s*[=;,).(])");
  private static final Pattern OPENING =
      Pattern.compile(
          "(?<![\\w$.])(not\\b[\\s(]*)?(?:(\\$?\\w+)\\s*:\\s*)?(new\\s+)?(?:[a-z]\\w*\\.)*([A-Z]\\w*)\\s*\\(");

  public static List<RuleSyntax> in(SourceFile file) {
    String code = RuleText.code(file.text());
    List<Integer> starts = WHEN.matcher(code).results().map(MatchResult::end).toList();
    List<RuleSyntax> rules = new ArrayList<>();
    for (int index = 0; index < starts.size(); index++) {
      int when = starts.get(index);
      int end =
          find(END, code, when, index + 1 < starts.size() ? starts.get(index + 1) : code.length());
      int then = find(THEN, code, when, end);
      rules.add(new RuleSyntax(file, code, when, then, end, patterns(code, when, then)));
    }
    return rules;
  }

  private static int find(Pattern word, String code, int from, int to) {
    Matcher found = word.matcher(code).region(from, to).useTransparentBounds(true);
    return found.find() ? found.start() : to;
  }

  private static List<FactPattern> patterns(String code, int from, int to) {
    List<FactPattern> patterns = new ArrayList<>();
    Matcher found = OPENING.matcher(code).useTransparentBounds(true);
    int at = from;
    while (found.region(at, to).find()) {
      at = closing(code, found.end(), to);
      if (found.group(3) == null) {
        patterns.add(
            new FactPattern(
                found.group(4),
                requireNonNullElse(found.group(2), ""),
                found.end(),
                at,
                found.group(1) != null));
      }
    }
    return patterns;
  }

  /** Where the bracket that is open at {@code from} closes; {@code limit} if it does not. */
  public static int closing(String code, int from, int limit) {
    int depth = 0;
    for (int at = from; at < limit; at++) {
      depth += "([".indexOf(code.charAt(at)) >= 0 ? 1 : ")]".indexOf(code.charAt(at)) >= 0 ? -1 : 0;
      if (depth < 0) {
        return at;
      }
    }
    return limit;
  }

  /** Whether the offset lies in this rule's conditions or consequence. */
  public boolean holds(int offset) {
    return when <= offset && offset <= end;
  }

  public @Nullable FactPattern patternAt(int offset) {
    return patterns.stream()
        .filter(each -> each.open() <= offset && offset <= each.close())
        .findFirst()
        .orElse(null);
  }
}
