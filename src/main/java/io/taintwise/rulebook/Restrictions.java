package io.taintwise.rulebook;

import io.taintwise.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of DRL that would make decisions depend on history or on firing order, or never end.
 */
final class Restrictions {
  private static final Pattern LOOP =
      Pattern.compile("(?<![\\w$.])(?:(while|for)\\s*\\(|(do)\\s*\\{)");
  private static final Pattern MUTATION =
      Pattern.compile(
          "(?:(?<![\\w$.])|(?<=drools\\.))(insert|modify|update|delete|retract|halt|setFocus)\\s*\\(");
  private static final Pattern ATTRIBUTE =
      Pattern.compile(
          "(?<![\\w$.@])(timer|duration|calendars|agenda-group|ruleflow-group|activation-group|auto-focus|no-loop|lock-on-active|date-effective|date-expires)\\b(?!\\s*[:;,)=])");
  private static final Pattern IMPURE =
      Pattern.compile(
          "\\b((?:Instant|Local\\w+|\\w+DateTime)\\.now|System\\.(?:currentTimeMillis|nanoTime)|Math\\.random)\\s*\\(");
  private static final Pattern GLOBAL = Pattern.compile("(?m)^\\s*(global|unit)\\s+\\w");

  private static final String ONLY_FACTS =
      "a decision may depend only on the facts; for time, match `Clock`";

  private Restrictions() {}

  static List<Problem> violations(Outline outline) {
    List<Problem> problems = new ArrayList<>();
    String code = outline.code();
    if (code.isBlank()) {
      problems.add(
          Problem.at(
              outline.file().shown(),
              1,
              "the file has no rules; to switch a rule off, list it under disabledRules in Settings"));
    }
    find(
        outline,
        LOOP.matcher(code),
        "a loop could run for ever; match each item in `when` with `from`",
        problems);
    find(outline, GLOBAL.matcher(outline.topLevel()), "rules see facts only", problems);
    find(outline, IMPURE.matcher(code), ONLY_FACTS, problems);
    for (RuleInfo rule : outline.rules()) {
      find(
          outline, ATTRIBUTE.matcher(code).region(rule.start(), rule.when()), ONLY_FACTS, problems);
      find(
          outline,
          MUTATION.matcher(code).region(rule.then(), rule.end()).useTransparentBounds(true),
          "it leaves stale facts behind; use `insertLogical`, which is undone when the rule stops matching",
          problems);
    }
    problems.addAll(Pitfalls.in(outline));
    return problems;
  }

  private static void find(Outline outline, Matcher matcher, String why, List<Problem> problems) {
    while (matcher.find()) {
      int group = matcher.group(1) != null ? 1 : 2;
      problems.add(
          outline.problemAt(
              matcher.start(group), "`" + matcher.group(group) + "` is not allowed: " + why));
    }
  }
}
