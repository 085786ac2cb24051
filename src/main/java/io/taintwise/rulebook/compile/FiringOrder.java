package io.taintwise.rulebook.compile;

import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.tree.Clause;
import io.taintwise.rulebook.tree.ValueType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Orders rules so that those which state a kind of fact fire before those which match it. Truth
 * maintenance gives the same answer in any order; this one spares it from deriving facts only to
 * withdraw them.
 */
final class FiringOrder {
  /** A longer chain of rules is put in order piece by piece, which spares the stack. */
  private static final int LONGEST_CHAIN = 300;

  private final Map<ValueType, Deque<RuleInfo>> producers = new HashMap<>();
  private final Set<String> visited = new HashSet<>();
  private final List<RuleInfo> order = new ArrayList<>();

  private FiringOrder() {}

  static List<RuleInfo> of(List<RuleInfo> rules) {
    FiringOrder firing = new FiringOrder();
    rules.forEach(
        rule ->
            rule.statedTypes()
                .forEach(
                    type ->
                        firing
                            .producers
                            .computeIfAbsent(type, first -> new ArrayDeque<>())
                            .add(rule)));
    rules.forEach(rule -> firing.visit(rule, 0));
    return firing.order;
  }

  private void visit(RuleInfo rule, int depth) {
    if (visited.add(rule.name())) {
      for (Clause.Match pattern : rule.patterns().toList()) {
        Deque<RuleInfo> waiting = producers.get(pattern.type());
        while (waiting != null && !waiting.isEmpty() && depth < LONGEST_CHAIN) {
          visit(waiting.remove(), depth + 1);
        }
      }
      order.add(rule);
    }
  }
}
