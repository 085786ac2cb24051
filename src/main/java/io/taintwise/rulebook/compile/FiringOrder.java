package io.taintwise.rulebook.compile;

import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.tree.Clause;
import io.taintwise.rulebook.tree.ValueType;
import java.util.ArrayList;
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
  private final Map<ValueType, List<RuleInfo>> producers = new HashMap<>();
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
                            .computeIfAbsent(type, first -> new ArrayList<>())
                            .add(rule)));
    rules.forEach(firing::visit);
    return firing.order;
  }

  private void visit(RuleInfo rule) {
    if (visited.add(rule.name())) {
      for (Clause.Match pattern : rule.patterns().toList()) {
        producers.getOrDefault(pattern.type(), List.of()).forEach(this::visit);
      }
      order.add(rule);
    }
  }
}
