package io.taintwise.rulebook.lint;

import io.taintwise.problem.Problem;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.RuleText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds rules whose conclusion takes away their own match. The match then comes back, and the rule
 * fires for ever. Such a rule still loads, since it may never meet the facts that set it off.
 *
 * @param errors where that is certain once the rule matches
 * @param warnings where the rule's text leaves it open
 */
public record SelfUndoLint(List<Problem> errors, List<Problem> warnings) {
  private static final Pattern WISH =
      Pattern.compile("TaintWish\\s*\\.\\s*(add|remove)\\s*\\(([^,;]*),\\s*(\"[^\"]*\"|[^,;]*)");
  private static final Pattern KEY = Pattern.compile("\\bkey\\s*(?:\\(\\))?\\s*==\\s*(\"[^\"]*\")");
  private static final Pattern BINDING = Pattern.compile("(\\$\\w+)\\s*:(?!:)");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\w+");
  private static final Pattern EFFECT =
      Pattern.compile("\\b(?:PREFER_)?NO_(?:SCHEDULE|EXECUTE)\\b");
  private static final Pattern NEGATION = Pattern.compile("\\bnot\\s*\\(?\\s*$");
  private static final Pattern MADE =
      Pattern.compile("insertLogical\\s*\\(\\s*(?:new\\s+)?([A-Z]\\w*)");

  public static SelfUndoLint of(RuleSet rules) {
    SelfUndoLint lint = new SelfUndoLint(new ArrayList<>(), new ArrayList<>());
    rules
        .authorsRulesInOrder()
        .forEach(rule -> rule.patterns().forEach(pattern -> lint.check(rule, pattern)));
    return lint;
  }

  private void check(RuleInfo rule, Outline.Part pattern) {
    String file = rule.file().text();
    String text = RuleText.withoutComments(file.substring(pattern.start(), pattern.end()));
    String then = RuleText.withoutComments(file.substring(rule.then(), rule.end()));
    boolean negated =
        NEGATION.matcher(RuleText.code(file.substring(rule.when(), pattern.start()))).find();
    if (pattern.name().equals("Tainted")) {
      WISH.matcher(then)
          .results()
          .filter(wish -> wish.group(1).equals(negated ? "add" : "remove"))
          .forEach(wish -> checkWish(rule, pattern, text, wish, negated));
    } else if (negated
        && MADE.matcher(then).results().anyMatch(made -> made.group(1).equals(pattern.name()))) {
      warnings.add(
          problem(
              rule,
              pattern,
              "this rule may undo its own match: it states a `"
                  + pattern.name()
                  + "` only while there is none; leave the `not` out, since equal facts count once"));
    }
  }

  private void checkWish(
      RuleInfo rule, Outline.Part pattern, String text, MatchResult wish, boolean negated) {
    String taint = wish.group(3);
    List<String> keys = KEY.matcher(text).results().map(key -> key.group(1)).toList();
    boolean literal = taint.startsWith("\"");
    if (literal && !keys.isEmpty() && !keys.contains(taint)) {
      return;
    }
    boolean sameTaint =
        literal
            ? keys.equals(List.of(taint))
                && EFFECT
                    .matcher(text)
                    .results()
                    .allMatch(effect -> rule.mentionsInThen(effect.group()))
            : !negated
                && BINDING
                    .matcher(text)
                    .results()
                    .anyMatch(bound -> RuleText.hasWord(taint, bound.group(1)));
    boolean certain =
        sameTaint
            && VARIABLE
                .matcher(wish.group(2))
                .results()
                .anyMatch(target -> RuleText.hasWord(text, target.group()));
    String cure =
        negated
            ? "`Tainted` includes the taint that it adds. Leave the `not` out, since adding a taint twice does no harm"
            : "`Tainted` is what stands after every removal. Match the taint as it was submitted, as in `GivenTaint($target : target, $taint : taint, taint.key == \"example.com/key\")`";
    (certain ? errors : warnings)
        .add(
            problem(
                rule,
                pattern,
                (certain
                        ? "this rule undoes its own match, and would fire for ever: "
                        : "this rule may undo its own match: ")
                    + cure));
  }

  private static Problem problem(RuleInfo rule, Outline.Part pattern, String message) {
    return rule.file()
        .problemAt(
            Math.max(pattern.start(), rule.file().text().indexOf(pattern.name(), pattern.start())),
            message)
        .about(rule.label(), "");
  }
}
