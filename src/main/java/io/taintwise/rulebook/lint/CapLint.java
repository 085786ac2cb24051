package io.taintwise.rulebook.lint;

import io.taintwise.problem.Problem;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.RuleText;
import java.util.List;
import java.util.regex.Pattern;

/** Finds caps with no period, whose places never come free in the service. */
public final class CapLint {
  private static final Pattern CAP = Pattern.compile("(?<![\\w$])Cap\\s*\\.\\s*of\\s*\\(");

  private static final Pattern PERIOD = Pattern.compile("\\.\\s*(?:every|asOf)\\s*\\(");

  private CapLint() {}

  public static List<Problem> warnings(RuleSet rules) {
    return rules.authorsRulesInOrder().stream()
        .filter(
            rule ->
                !PERIOD
                    .matcher(RuleText.code(rule.file().text()))
                    .region(rule.then(), rule.end())
                    .find())
        .flatMap(
            rule ->
                CAP.matcher(RuleText.code(rule.file().text()))
                    .region(rule.then(), rule.end())
                    .results()
                    .map(
                        found ->
                            rule.file()
                                .problemAt(
                                    found.start(),
                                    "this Cap has no period, so in the service a place that is taken never comes free; add .every(Duration.ofMinutes(10))")
                                .about(rule.label(), "")))
        .toList();
  }
}
