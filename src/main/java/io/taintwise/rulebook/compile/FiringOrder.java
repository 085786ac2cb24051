package io.taintwise.rulebook.compile;

import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.RuleInfo;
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
public final class FiringOrder {
  private static final String INSERT = "insertLogical(";

  private final Map<String, List<RuleInfo>> producers = new HashMap<>();
  private final Map<String, List<String>> consumed = new HashMap<>();
  private final Set<String> visited = new HashSet<>();
  private final Map<String, Integer> order = new HashMap<>();

  private FiringOrder() {}

  /** Each rule's rank, by name. */
  public static Map<String, Integer> of(List<Outline> outlines) {
    FiringOrder firing = new FiringOrder();
    outlines.forEach(outline -> outline.rules().forEach(rule -> firing.add(outline.code(), rule)));
    outlines.forEach(outline -> outline.rules().forEach(firing::visit));
    return firing.order;
  }

  private void add(String code, RuleInfo rule) {
    consumed.put(rule.name(), rule.patterns().stream().map(Outline.Part::name).toList());
    for (int at = code.indexOf(INSERT, rule.then());
        at >= 0 && at < rule.end();
        at = code.indexOf(INSERT, at + 1)) {
      producers
          .computeIfAbsent(typeAt(code, at + INSERT.length()), type -> new ArrayList<>())
          .add(rule);
    }
  }

  /** Guesses from {@code new Type(}, {@code Type.of(} or {@code $type}. */
  private static String typeAt(String code, int from) {
    int start = from;
    while (start < code.length() - 1 && !Character.isLetter(code.charAt(start))) {
      start++;
    }
    int end = start + 1;
    while (end < code.length() && Character.isJavaIdentifierPart(code.charAt(end))) {
      end++;
    }
    return code.startsWith("new ", start)
        ? typeAt(code, end)
        : start >= code.length()
            ? ""
            : Character.toUpperCase(code.charAt(start)) + code.substring(start + 1, end);
  }

  private void visit(RuleInfo rule) {
    if (visited.add(rule.name())) {
      consumed
          .getOrDefault(rule.name(), List.of())
          .forEach(type -> producers.getOrDefault(type, List.of()).forEach(this::visit));
      order.put(rule.name(), order.size());
    }
  }
}
