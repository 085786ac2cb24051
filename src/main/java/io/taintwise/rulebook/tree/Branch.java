package io.taintwise.rulebook.tree;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One way for a rule to match, and what it then states. A rule has one for each choice that its
 * {@code or}s leave.
 *
 * @param conclusions gives the list of facts
 */
public record Branch(List<Clause> clauses, Expr conclusions) {
  public Stream<Clause.Match> patterns() {
    return Clause.flatten(clauses)
        .filter(Clause.Match.class::isInstance)
        .map(Clause.Match.class::cast);
  }

  /** The patterns that each add a fact of the session to the match. */
  public Stream<Clause.Match> joinedPatterns() {
    return clauses.stream()
        .filter(Clause.Match.class::isInstance)
        .map(Clause.Match.class::cast)
        .filter(pattern -> pattern.source() == null);
  }

  /** The facts that it may state, with a choice taken apart into its two values. */
  public Stream<Expr> stated() {
    return conclusions.parts().stream()
        .filter(part -> part.op() == Op.STATE)
        .flatMap(part -> choicesOf(part.operand(0)));
  }

  private static Stream<Expr> choicesOf(Expr value) {
    return value.op() == Op.CHOICE
        ? Stream.concat(choicesOf(value.operand(1)), choicesOf(value.operand(2)))
        : Stream.of(value);
  }

  /** Everything that is written in it, and in the functions that it calls. */
  public List<Expr> parts() {
    List<Expr> parts = new ArrayList<>();
    Clause.flatten(clauses)
        .forEach(clause -> clause.expressions().forEach(each -> parts.addAll(each.parts())));
    parts.addAll(conclusions.parts());
    Set<RuleFunction> called = new HashSet<>();
    for (int index = 0; index < parts.size(); index++) {
      if (parts.get(index).detail() instanceof RuleFunction function
          && called.add(function)
          && function.body() != null) {
        parts.addAll(function.body().parts());
      }
    }
    return parts;
  }
}
