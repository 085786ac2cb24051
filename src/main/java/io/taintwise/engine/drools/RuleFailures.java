package io.taintwise.engine.drools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.SourceFile;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kie.api.runtime.rule.ConsequenceException;

/** Names the rule behind an exception that has come through Drools, which ends a session. */
public final class RuleFailures {
  private static final Pattern RULES_IN_MESSAGE =
      Pattern.compile("\"([^\"]+)\"(?=(?:, \"[^\"]+\")* in \\S+\\.drl)");
  private static final Pattern CONSTRAINT =
      Pattern.compile("constraint '(.*)' in \\[", Pattern.DOTALL);

  private RuleFailures() {}

  /** {@code running} is the author's rule that ran last, or null. */
  static Refusal of(Throwable fault, RuleSet rules, String lastFired, @Nullable RuleInfo running) {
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
      List<SourceFile> files = rules.network().filesBehind(root);
      String message = "failed in `when`: " + RuleError.describe(root);
      return new Refusal(
          Refusal.Cause.RULES,
          running != null && (files.isEmpty() || files.contains(running.file()))
              ? running.problem(message)
              : Problem.at(
                  files.stream().map(SourceFile::shown).collect(joining(", ")),
                  0,
                  "a rule " + message));
    }
    String message = "failed " + where + ": " + RuleError.describe(root);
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
