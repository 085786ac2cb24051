package io.taintwise.rulebook.lint;

import static java.util.Comparator.comparing;

import io.taintwise.problem.Problem;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.syntax.Comparison;
import io.taintwise.rulebook.syntax.RuleSyntax;
import io.taintwise.rulebook.syntax.Term;
import io.taintwise.rulebook.syntax.Terms;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Finds what compiles and cannot mean what it says. These are warnings, so that a rule that loaded
 * in an earlier release still loads.
 */
public final class MeaningLint {
  private MeaningLint() {}

  public static List<Problem> warnings(RuleSet rules) {
    return warnings(rules.authorsRulesInOrder(), Terms.declaredIn(rules.sources().rules()));
  }

  /** {@code declared} has the names of the author's own types. */
  public static List<Problem> warnings(List<RuleInfo> rules, Set<String> declared) {
    Map<SourceFile, List<RuleSyntax>> parsed = new HashMap<>();
    Set<Problem> problems = new LinkedHashSet<>();
    for (RuleInfo rule : rules) {
      for (RuleSyntax syntax : parsed.computeIfAbsent(rule.file(), RuleSyntax::in)) {
        if (rule.start() <= syntax.when() && syntax.when() <= rule.end()) {
          Terms terms = new Terms(syntax, declared);
          List<Comparison> comparisons = Comparison.in(terms);
          BiConsumer<Term, String> report =
              (term, message) ->
                  problems.add(
                      rule.file().problemAt(term.start(), message).about(rule.label(), ""));
          new ComparisonLint(terms, report).check(comparisons);
          new TypeLint(terms, report).check(comparisons);
          new LiteralLint(report).check(terms, comparisons);
          new PathLint(report).check(terms);
          new NullLint(terms, comparisons, report).check();
        }
      }
    }
    return problems.stream()
        .sorted(
            comparing(Problem::source).thenComparing(Problem::line).thenComparing(Problem::column))
        .toList();
  }
}
