package io.taintwise.rulebook.lint;

import io.taintwise.problem.Problem;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.Outline.PartKind;
import io.taintwise.rulebook.RuleInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of DRL that would make decisions depend on history or on firing order, or never end.
 */
public final class Restrictions {
  private static final Pattern LOOP =
      Pattern.compile("(?<![\\w$.])(?:(while|for)\\s*\\(|(do)\\s*\\{)");
  private static final Pattern MUTATION =
      Pattern.compile(
          "(?:(?<![\\w$.])|(?<=drools\\.))(insert|modify|update|delete|retract|halt|setFocus)\\s*\\(");
  private static final Set<String> ATTRIBUTES =
      Set.of(
          "timer",
          "duration",
          "calendars",
          "agenda-group",
          "ruleflow-group",
          "activation-group",
          "auto-focus",
          "no-loop",
          "lock-on-active",
          "date-effective",
          "date-expires");
  private static final Pattern IMPURE =
      Pattern.compile(
          "\\b((?:Instant|Local\\w+|\\w+DateTime)\\.now|System\\.(?:currentTimeMillis|nanoTime)|Math\\.random)\\s*\\(");
  private static final Pattern SLIDING =
      Pattern.compile("\\b(over\\s+window|from\\s+entry-point)\\b");
  private static final String ONLY_FACTS =
      "a decision may depend only on the facts; for time, match `Clock`";

  private Restrictions() {}

  public static List<Problem> violations(Outline outline) {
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
    outline
        .parts(PartKind.GLOBAL)
        .forEach(
            each ->
                problems.add(refused(outline, each.start(), each.name(), "rules see facts only")));
    outline.parts(PartKind.ATTRIBUTE).stream()
        .filter(each -> ATTRIBUTES.contains(each.name()))
        .forEach(each -> problems.add(refused(outline, each.start(), each.name(), ONLY_FACTS)));
    find(outline, IMPURE.matcher(code), ONLY_FACTS, problems);
    find(
        outline,
        SLIDING.matcher(code),
        "facts are not events; for a target's past, match `ConditionHistory` or `RemovedTaint`",
        problems);
    for (RuleInfo rule : outline.rules()) {

      find(
          outline,
          MUTATION.matcher(code).region(rule.then(), rule.end()).useTransparentBounds(true),
          "it leaves stale facts behind; use `insertLogical`, which is undone when the rule stops matching",
          problems);
    }

    return problems;
  }

  private static void find(Outline outline, Matcher matcher, String why, List<Problem> problems) {
    while (matcher.find()) {
      int group = matcher.group(1) != null ? 1 : 2;
      problems.add(refused(outline, matcher.start(group), matcher.group(group), why));
    }
  }

  private static Problem refused(Outline outline, int offset, String word, String why) {
    return outline.problemAt(offset, "`" + word + "` is not allowed: " + why);
  }
}
