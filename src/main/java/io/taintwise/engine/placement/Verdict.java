package io.taintwise.engine.placement;

import static java.util.Comparator.comparing;

import io.taintwise.fact.value.Ref;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Which targets can take a workload now, and why each other one cannot.
 *
 * @param message as the scheduler would put it
 */
public record Verdict(List<Ref> feasible, List<Refused> refused, String message) {
  /** Targets that the same rule is the first to refuse, for the same reason. */
  public record Refused(List<Ref> targets, String rule, String reason) {}

  static Verdict of(TargetTable table, List<TargetCheck> checks, String message) {
    List<Refused> refused = new ArrayList<>();
    for (List<TargetCheck> own : byRule(checks)) {
      Map<Integer, SortedSet<String>> reasons = new TreeMap<>();
      for (TargetCheck check : own) {
        for (int target : TargetTable.numbers(check.refused())) {
          reasons.computeIfAbsent(target, first -> new TreeSet<>()).add(check.reason(target));
        }
      }
      Map<String, List<Ref>> byReason = new LinkedHashMap<>();
      for (Map.Entry<Integer, SortedSet<String>> each : reasons.entrySet()) {
        String reason = String.join("; ", each.getValue());
        Ref target = table.refs().get(each.getKey());
        byReason.computeIfAbsent(reason, first -> new ArrayList<>()).add(target);
      }
      byReason.forEach((reason, refs) -> refused.add(new Refused(refs, own.get(0).rule(), reason)));
    }
    BitSet feasible = table.allBut(TargetCheck.union(checks));
    return new Verdict(feasible.stream().mapToObj(table.refs()::get).toList(), refused, message);
  }

  /** Such as "2/3 nodes are available: 1 Insufficient cpu." */
  static String summary(TargetTable table, String plural, List<TargetCheck> checks) {
    Map<String, BitSet> byWords = new TreeMap<>();
    for (TargetCheck check : byRule(checks).stream().flatMap(List::stream).toList()) {
      if (!check.refused().isEmpty()) {
        byWords.computeIfAbsent(check.words(), first -> new BitSet()).or(check.refused());
      }
    }
    // A fleet can have a taint for every node.
    int most = 8;
    List<String> counts =
        byWords.entrySet().stream()
            .sorted(comparing(each -> -each.getValue().cardinality()))
            .limit(most)
            .map(each -> each.getValue().cardinality() + " " + each.getKey())
            .sorted()
            .toList();
    int available = table.size() - TargetCheck.union(checks).cardinality();
    return (available + "/" + table.size() + " " + plural + " are available")
        + (counts.isEmpty() ? "" : ": " + String.join(", ", counts))
        + (byWords.size() > most ? ", and " + (byWords.size() - most) + " more reasons" : "")
        + ".";
  }

  /** Each rule's checks, without the targets that an earlier rule has refused. */
  private static Collection<List<TargetCheck>> byRule(List<TargetCheck> checks) {
    Map<String, List<TargetCheck>> byRule = new LinkedHashMap<>();
    checks.forEach(each -> byRule.computeIfAbsent(each.rule(), key -> new ArrayList<>()).add(each));
    BitSet earlier = new BitSet();
    for (List<TargetCheck> own : byRule.values()) {
      own.replaceAll(check -> check.without(earlier));
      earlier.or(TargetCheck.union(own));
    }
    return byRule.values();
  }
}
