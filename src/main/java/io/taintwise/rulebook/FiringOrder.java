package io.taintwise.rulebook;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Orders rules so that those which state a kind of fact fire before those which match it. Truth
 * maintenance gives the same answer in any order; this one spares it from deriving facts only to
 * withdraw them.
 */
final class FiringOrder {
  private static final String INSERT = "insertLogical(";

  private final Map<String, List<RuleInfo>> producers = new HashMap<>();
  private final Map<String, Set<String>> consumed = new HashMap<>();
  private final Set<String> visited = new HashSet<>();
  private final Map<String, Integer> order = new HashMap<>();

  private FiringOrder() {}

  /** Each rule's rank, by name. */
  static Map<String, Integer> of(List<Outline> outlines) {
    FiringOrder firing = new FiringOrder();
    outlines.forEach(outline -> outline.rules().forEach(rule -> firing.add(outline.code(), rule)));
    outlines.forEach(outline -> outline.rules().forEach(firing::visit));
    return firing.order;
  }

  private void add(String code, RuleInfo rule) {
    Set<String> types = new LinkedHashSet<>();
    for (int open = code.indexOf('(', rule.when());
        open >= 0 && open < rule.then();
        open = code.indexOf('(', open + 1)) {
      int start = open;
      while (Character.isJavaIdentifierPart(code.charAt(start - 1))) {
        start--;
      }
      types.add(code.substring(start, open));
    }
    consumed.put(rule.name(), types);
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
          .getOrDefault(rule.name(), Set.of())
          .forEach(type -> producers.getOrDefault(type, List.of()).forEach(this::visit));
      order.put(rule.name(), order.size());
    }
  }
}
