package io.taintwise.engine.doubt;

import static java.util.Objects.requireNonNull;

import io.taintwise.engine.drools.RuleSession;
import io.taintwise.fact.object.Clock;
import io.taintwise.rulebook.eval.Evaluator;
import io.taintwise.rulebook.tree.Clause;
import io.taintwise.rulebook.tree.Expr;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the first conditions of a rule may have a match. It follows plain patterns and
 * {@code eval}s, and takes all else to hold: the clock, other conditions, and a test that throws.
 */
final class PartialMatch {
  /** A longer search counts as a match. */
  private static final int MOST_STEPS = 100_000;

  private final List<Clause> clauses;

  /** By slot, the facts that pass those tests of its pattern which need no other fact. */
  private final Map<Integer, Set<Object>> candidates = new HashMap<>();

  private final Map<Integer, Object> matched = new HashMap<>();
  private int steps;
  private boolean found;
  private boolean outdated = true;

  PartialMatch(List<Clause> clauses, RuleSession session) {
    this.clauses = clauses;
    for (int slot = 0; slot < clauses.size(); slot++) {
      if (clauses.get(slot) instanceof Clause.Match pattern
          && pattern.source() == null
          && !pattern.type().is(Clock.class)) {
        candidates.put(slot, new LinkedHashSet<>());
      }
    }
    session.facts(Object.class).forEach(fact -> changed(fact, true));
  }

  void changed(Object fact, boolean present) {
    candidates.forEach(
        (slot, facts) -> {
          Clause.Match pattern = (Clause.Match) clauses.get(slot);
          if (pattern.type().hasInstance(fact)) {
            steps = 0;
            outdated |=
                present
                    ? passes(pattern, fact, false) && facts.add(fact) && !found
                    : facts.remove(fact) && found;
          }
        });
  }

  boolean exists() {
    if (outdated) {
      steps = 0;
      found = candidates.values().stream().noneMatch(Set::isEmpty) && extend(0);
      matched.clear();
      outdated = false;
    }
    return found;
  }

  private boolean extend(int slot) {
    if (slot == clauses.size() || steps > MOST_STEPS) {
      return true;
    }
    Clause clause = clauses.get(slot);
    Set<Object> facts = candidates.get(slot);
    if (facts == null) {
      return (!(clause instanceof Clause.Eval eval) || mayHold(eval.test(), null))
          && extend(slot + 1);
    }
    for (Object fact : facts) {
      matched.put(slot, fact);
      if (++steps > MOST_STEPS || (passes((Clause.Match) clause, fact, true) && extend(slot + 1))) {
        return true;
      }
    }
    return false;
  }

  private boolean passes(Clause.Match pattern, Object fact, boolean joining) {
    return pattern.conjuncts().stream()
        .allMatch(test -> test.readsEarlierFacts() != joining || mayHold(test, fact));
  }

  private boolean mayHold(Expr test, @Nullable Object fact) {
    Evaluator evaluator =
        new Evaluator(fact) {
          @Override
          protected Object factAt(int slot) {
            return requireNonNull(matched.get(slot));
          }

          @Override
          protected void beforeCall() {
            if (++steps > MOST_STEPS) {
              throw new IllegalStateException("the search takes too long");
            }
          }
        };
    try {
      return evaluator.holds(test);
    } catch (RuntimeException | StackOverflowError unknown) {
      return true;
    }
  }
}
