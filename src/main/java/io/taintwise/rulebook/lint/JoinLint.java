package io.taintwise.rulebook.lint;

import io.taintwise.problem.Problem;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.Outline.PartKind;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.RuleText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds joins that share no field. Such a rule pairs every fact with every other, and can exhaust
 * memory before it fires.
 */
public final class JoinLint {
  /** There are few of each, so pairing with them is harmless. */
  private static final Set<String> FEW =
      Set.of(
          "Clock",
          "Settings",
          "RunOptions",
          "Question",
          "Examined",
          "DeschedulerPolicy",
          "DeschedulerProfile",
          "ClusterTaintPolicy",
          "TaintPolicy",
          "EvictionGuard",
          "EvictionExemption",
          "ConditionTaint",
          "ConditionTest");

  private static final Pattern BINDING = Pattern.compile("(\\$?\\w+)\\s*:(?!:)");

  /** Nearly every pair passes such a test, so it joins nothing. */
  private static final Pattern UNEQUAL = Pattern.compile("!=\\s*\\$?\\w+");

  private JoinLint() {}

  public static List<Problem> warnings(RuleSet rules) {
    return rules.authorsRulesInOrder().stream().flatMap(rule -> unjoined(rule).stream()).toList();
  }

  private static List<Problem> unjoined(RuleInfo rule) {
    String code = RuleText.code(rule.file().text());
    List<Problem> warnings = new ArrayList<>();
    Set<String> bound = new HashSet<>();
    String earlier = null;
    for (Outline.Part pattern : rule.patterns()) {
      String type = pattern.name();
      if (FEW.contains(type)) {
        continue;
      }
      String text = code.substring(pattern.start(), pattern.end());
      if (pattern.kind() == PartKind.JOINED_PATTERN) {
        if (earlier != null
            && bound.stream()
                .noneMatch(name -> RuleText.hasWord(UNEQUAL.matcher(text).replaceAll(""), name))) {
          warnings.add(
              rule.file()
                  .problemAt(
                      pattern.start() + Math.max(0, text.indexOf(type)),
                      "`"
                          + type
                          + "` shares no field with `"
                          + earlier
                          + "`, so every one is paired with every other; join them, or use `exists`")
                  .about(rule.label(), ""));
        }
        earlier = type;
      }
      BINDING.matcher(text).results().forEach(found -> bound.add(found.group(1)));
    }
    return warnings;
  }
}
