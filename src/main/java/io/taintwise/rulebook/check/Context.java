package io.taintwise.rulebook.check;

import io.taintwise.problem.Problem;
import io.taintwise.rulebook.syntax.Mistake;
import io.taintwise.rulebook.syntax.Span;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the checks of one set of files share: its declarations, and the problems found so far. */
final class Context {
  /** Placing a problem reads its file, and nobody reads this many. */
  private static final int MOST_PROBLEMS = 100;

  private static final int MOST_BRANCHES = 10_000;

  private final Declarations declarations = new Declarations();
  private final Set<Problem> problems = new LinkedHashSet<>();
  private final int cursor;
  private @Nullable NameSite site;
  private String rule = "";
  private int mistakes;
  private int branches;

  /** {@code cursor} is the offset of the name that an editor asks about, or -1. */
  Context(int cursor) {
    this.cursor = cursor;
  }

  Declarations declarations() {
    return declarations;
  }

  Set<Problem> problems() {
    return problems;
  }

  /** How many mistakes there were, those that were not worth telling included. */
  int mistakes() {
    return mistakes;
  }

  /** Names the rule that the next mistakes are in; empty for none. */
  void enterRule(String name) {
    rule = name;
  }

  /** Runs one check. A mistake is noted and gives null, so that the next check still runs. */
  <T> @Nullable T attempt(Supplier<T> check) {
    try {
      return check.get();
    } catch (Mistake mistake) {
      mistakes++;
      if (mistake.isNew() && problems.size() < MOST_PROBLEMS) {
        problems.add(mistake.problem(rule));
      }
      return null;
    }
  }

  void attemptStep(Runnable check) {
    attempt(
        () -> {
          check.run();
          return true;
        });
  }

  void countBranches(int more, Span rule) {
    branches += more;
    if (branches > MOST_BRANCHES) {
      throw rule.mistake(
          "the rules have more than "
              + MOST_BRANCHES
              + " ways to match; keep lists in facts or policies, and match those");
    }
  }

  void noteName(Span name, Supplier<NameSite> what) {
    if (name.mark() == cursor && site == null) {
      site = what.get();
    }
  }

  /** Null if the cursor is on no name. */
  @Nullable NameSite site() {
    return site;
  }
}
