package io.taintwise.engine.drools;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kie.api.runtime.rule.ConsequenceException;

/** Names the rule behind an exception from Drools. */
public final class RuleFailures {
  private static final Pattern RULES_IN_MESSAGE =
      Pattern.compile("\"([^\"]+)\"(?=(?:, \"[^\"]+\")* in \\S+\\.drl)");
  private static final Pattern CONSTRAINT =
      Pattern.compile("constraint '(.*)' in \\[", Pattern.DOTALL);

  private RuleFailures() {}

  public static Refusal of(Throwable fault, RuleSet rules, String lastFired) {
    Throwable root = fault;
    List<String> names = List.of(lastFired);
    String failedConstraint = null;
    for (Throwable each = fault; each != null; each = each.getCause()) {
      root = each;
      if (each instanceof Refusal refusal) {
        return refusal;
      }
      Matcher constraint = CONSTRAINT.matcher(String.valueOf(each.getMessage()));
      if (each instanceof ConsequenceException consequence && consequence.getRule() != null) {
        names = List.of(consequence.getRule().getName());
      } else if (constraint.find()) {
        names =
            RULES_IN_MESSAGE
                .matcher(String.valueOf(each.getMessage()))
                .results()
                .map(found -> found.group(1))
                .toList();
        failedConstraint = constraint.group(1);
      }
    }
    if (root instanceof OutOfMemoryError exhausted) {
      throw exhausted;
    }
    String where = "in `" + requireNonNullElse(failedConstraint, "then") + "`";
    if (failedConstraint == null
        && !(fault instanceof ConsequenceException)
        && !(fault instanceof StackOverflowError)) {
      RuleInfo owner = rules.network().ruleBehind(root);
      names = owner == null ? List.of() : List.of(owner.name());
      where = "in `when`";
    }
    String message =
        "failed "
            + where
            + ": "
            + root.getClass().getSimpleName()
            + (root.getMessage() == null ? "" : ": " + root.getMessage());
    List<Problem> problems =
        names.stream()
            .map(rules.rules()::get)
            .filter(Objects::nonNull)
            .map(rule -> rule.problem(message))
            .toList();
    return new Refusal(
        Refusal.Cause.RULES,
        problems.isEmpty() ? List.of(Problem.of("a rule " + message)) : problems);
  }
}
