package io.taintwise.rulebook;

import io.taintwise.problem.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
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

  private static final Pattern PATTERN =
      Pattern.compile("(?:(not|exists|forall)\\s*)?(?:(\\$?\\w+)\\s*:\\s*)?(\\w*)\\s*\\(");
  private static final Pattern BINDING = Pattern.compile("(\\$?\\w+)\\s*:(?!:)");

  private JoinLint() {}

  public static List<Problem> warnings(RuleSet rules) {
    return rules.files().stream()
        .map(Outline::of)
        .flatMap(
            outline ->
                outline.rules().stream()
                    .filter(rule -> rules.authorsRules().contains(rule.name()))
                    .flatMap(rule -> unjoined(outline, rule).stream()))
        .toList();
  }

  private static List<Problem> unjoined(Outline outline, RuleInfo rule) {
    String code = outline.code();
    List<Problem> warnings = new ArrayList<>();
    Set<String> bound = new HashSet<>();
    String earlier = null;
    Matcher pattern = PATTERN.matcher(code);
    for (int at = Math.min(rule.when() + "when".length(), rule.then());
        pattern.region(at, rule.then()).find(); ) {
      at = closing(code, pattern.end(), rule.then());
      String type = pattern.group(3);
      String constraints = code.substring(pattern.end(), at);
      boolean multiplies =
          pattern.group(1) == null
              && type.matches("[A-Z]\\w*")
              && !FEW.contains(type)
              && !code.substring(at, rule.then()).stripLeading().startsWith("from");
      if (multiplies
          && earlier != null
          && bound.stream()
              .noneMatch(name -> Outline.word(constraints, name, 0) < constraints.length())) {
        warnings.add(
            outline.problemAt(
                pattern.start(3),
                "`"
                    + type
                    + "` shares no field with `"
                    + earlier
                    + "`, so every one is paired with every other; join them, or use `exists`"));
      }
      if (!FEW.contains(type)) {
        BINDING
            .matcher(code.substring(pattern.start(), at))
            .results()
            .forEach(found -> bound.add(found.group(1)));
      }
      earlier = multiplies ? type : earlier;
    }
    return warnings;
  }

  private static int closing(String code, int from, int limit) {
    int at = from;
    for (int depth = 1; depth > 0 && at < limit; at++) {
      depth += code.charAt(at) == '(' ? 1 : code.charAt(at) == ')' ? -1 : 0;
    }
    return at;
  }
}
