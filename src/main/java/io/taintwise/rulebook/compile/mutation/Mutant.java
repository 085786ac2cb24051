package io.taintwise.rulebook.compile.mutation;

import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.syntax.Span;
import io.taintwise.rulebook.tree.Clause;
import io.taintwise.rulebook.tree.Expr;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One change to one test of a rule.
 *
 * @param test where it is written
 * @param negated it says the opposite; otherwise it is dropped
 */
public record Mutant(RuleInfo rule, Span test, boolean negated) {
  /** Two for each test that is written in the rule's conditions. */
  public static Stream<Mutant> allOf(RuleInfo rule) {
    return rule.branches().stream()
        .flatMap(branch -> Clause.flatten(branch.clauses()))
        .flatMap(
            clause ->
                clause instanceof Clause.Match match
                    ? match.tests().stream()
                    : clause instanceof Clause.Eval eval ? Stream.of(eval.test()) : Stream.empty())
        .map(Expr::span)
        .filter(span -> !span.isImplied())
        .distinct()
        .flatMap(span -> Stream.of(new Mutant(rule, span, false), new Mutant(rule, span, true)));
  }

  /** The same rule may have been loaded more than once, so this goes by its name. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Mutant that && negated == that.negated && isOf(that.rule, that.test);
  }

  @Override
  public int hashCode() {
    return rule.name().hashCode() * 31 + test.start() * 2 + (negated ? 1 : 0);
  }

  boolean isOf(RuleInfo other, Span written) {
    return test.start() == written.start() && rule.name().equals(other.name());
  }
}
