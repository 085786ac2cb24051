package io.taintwise.rulebook.compile;

import io.taintwise.rulebook.RuleText;
import io.taintwise.rulebook.syntax.RuleSyntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Drools drops the condition of an {@code accumulate}, with no word, unless that condition starts
 * with its only result. This moves any other into an {@code eval}, on the same lines.
 */
final class AccumulateConditions {
  private static final Pattern OPENING = Pattern.compile("(?<![\\w$.])acc(?:umulate)?\\s*\\(");
  private static final Pattern RESULT = Pattern.compile("\\s*(\\$?\\w+)\\s*:[^:]*");

  private AccumulateConditions() {}

  static String madeSafe(String drl) {
    List<MatchResult> openings =
        new ArrayList<>(OPENING.matcher(RuleText.code(drl)).results().toList());
    Collections.reverse(openings);
    String text = drl;
    for (MatchResult opening : openings) {
      text = madeSafe(text, opening);
    }
    return text;
  }

  private static String madeSafe(String text, MatchResult opening) {
    String code = RuleText.code(text);
    int close = RuleSyntax.closing(code, opening.end(), code.length());
    String inside = outermost(code.substring(opening.end(), close));
    int split = inside.lastIndexOf(';');
    String conditions = inside.substring(split + 1);
    if (close == code.length() || split < 0 || conditions.isBlank()) {
      return text;
    }
    List<String> results =
        Stream.of(inside.substring(0, split).split("[,;]", -1))
            .skip(1)
            .map(RESULT::matcher)
            .filter(Matcher::matches)
            .map(each -> each.group(1))
            .toList();
    // A condition follows the results. With none before it, the last part is the function itself.
    if (results.isEmpty()) {
      return text;
    }
    if (results.size() == 1
        && Stream.of(conditions.split(",|&&", -1))
            .allMatch(
                each ->
                    each.matches("(?s)\\s*(this|" + Pattern.quote(results.get(0)) + ")\\b.*"))) {
      return text;
    }
    StringBuilder safe = new StringBuilder(text).insert(close + 1, ")");
    for (int at = inside.length() - 1; at >= split; at--) {
      if (at == split || inside.charAt(at) == ',') {
        safe.replace(opening.end() + at, opening.end() + at + 1, ") and eval(");
      }
    }
    return safe.insert(opening.start(), "(").toString();
  }

  /** The code with all that is in brackets blanked. */
  private static String outermost(String code) {
    StringBuilder outer = new StringBuilder(code);
    for (int at = 0; at < code.length(); at++) {
      if (code.charAt(at) == '(' || code.charAt(at) == '[') {
        int close = RuleSyntax.closing(code, at + 1, code.length());
        outer.replace(at + 1, close, " ".repeat(close - at - 1));
        at = close;
      }
    }
    return outer.toString();
  }
}
