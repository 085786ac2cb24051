package io.taintwise.rulebook.lint;

import io.taintwise.problem.Problem;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.syntax.Span;
import io.taintwise.rulebook.tree.Branch;
import io.taintwise.rulebook.tree.Expr;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What every lint finds in some rules. An error keeps them from loading. */
public record Lints(Set<Problem> errors, Set<Problem> warnings) {
  public static Lints of(Collection<RuleInfo> rules) {
    Lints lints = new Lints(new LinkedHashSet<>(), new LinkedHashSet<>());
    for (RuleInfo rule : rules) {
      Report report = new Report(rule, lints);
      for (Branch branch : rule.branches()) {
        List<Expr> parts = branch.parts();
        ComparisonLint.check(branch, parts, report);
        LiteralLint.check(parts, report);
        PathLint.check(branch, parts, report);
        NullLint.check(parts, report);
        ArgumentLint.check(parts, report);
        JoinLint.check(branch, report);
        SelfUndoLint.check(branch, report);
        CapLint.check(parts, report);
      }
    }
    return lints;
  }

  /** Where a lint tells what it finds in one rule. An empty message tells nothing. */
  record Report(RuleInfo rule, Lints lints) {
    /** Placing a problem reads its file, and nobody reads this many. */
    private static final int MOST = 100;

    void error(Span span, String message) {
      add(lints.errors, span, message);
    }

    void warn(Span span, String message) {
      add(lints.warnings, span, message);
    }

    private void add(Set<Problem> problems, Span span, String message) {
      if (!message.isEmpty() && problems.size() < MOST) {
        problems.add(span.problem(message).about(rule.label(), ""));
      }
    }
  }
}
