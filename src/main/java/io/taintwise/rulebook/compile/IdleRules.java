package io.taintwise.rulebook.compile;

import static java.util.stream.Collectors.toSet;

import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.tree.Branch;
import io.taintwise.rulebook.tree.ValueType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.ClassUtils;

/**
 * Finds the shipped rules that cannot match, because they need a kind of fact that is not there.
 */
final class IdleRules {
  /** A rule needs a fact of each type in {@code needs}, and may state those in {@code states}. */
  private record Shape(String rule, List<Class<?>> needs, List<Class<?>> states) {}

  private final List<Shape> shapes = new ArrayList<>();

  /** The rules of {@code authors} are never idle, so that their faults always show. */
  IdleRules(List<RuleInfo> rules, Set<String> authors) {
    for (RuleInfo rule : rules) {
      List<Class<?>> needs =
          new ArrayList<>(
              authors.contains(rule.name()) ? List.of() : joinedTypes(rule.branches().get(0)));
      rule.branches().forEach(branch -> needs.retainAll(joinedTypes(branch)));
      shapes.add(
          new Shape(rule.name(), needs, rule.statedTypes().<Class<?>>map(ValueType::raw).toList()));
    }
  }

  private static List<Class<?>> joinedTypes(Branch branch) {
    return branch.joinedPatterns().<Class<?>>map(pattern -> pattern.type().raw()).toList();
  }

  /** Those that cannot match while these are the only kinds of fact. */
  Set<String> among(Set<Class<?>> kinds) {
    Set<Class<?>> types = withInterfaces(kinds);
    return shapes.stream()
        .filter(each -> !types.containsAll(each.needs()))
        .map(Shape::rule)
        .collect(toSet());
  }

  /** A guess at those that stay idle, when the other rules add their facts to these kinds. */
  Set<String> startingFrom(Set<Class<?>> kinds) {
    Set<Class<?>> reached = new HashSet<>(kinds);
    boolean grew = true;
    while (grew) {
      Set<Class<?>> types = withInterfaces(reached);
      grew =
          reached.addAll(
              shapes.stream()
                  .filter(each -> types.containsAll(each.needs()))
                  .flatMap(each -> each.states().stream())
                  .toList());
    }
    return among(reached);
  }

  private static Set<Class<?>> withInterfaces(Set<Class<?>> kinds) {
    Set<Class<?>> types = new HashSet<>(kinds);
    kinds.forEach(kind -> types.addAll(ClassUtils.getAllInterfaces(kind)));
    return types;
  }
}
