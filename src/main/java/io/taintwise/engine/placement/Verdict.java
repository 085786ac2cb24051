package io.taintwise.engine.placement;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.taintwise.fact.value.Ref;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;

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
    forEachRule(
        checks,
        (own, targets) -> {
          Map<String, List<Ref>> byReason = new LinkedHashMap<>();
          Map<Integer, SortedSet<String>> reasons = new TreeMap<>();
          for (TargetCheck check : own) {
            check.refused().stream()
                .filter(targets::get)
                .forEach(
                    target ->
                        reasons
                            .computeIfAbsent(target, first -> new TreeSet<>())
                            .add(check.reason(target)));
          }
          reasons.forEach(
              (target, all) ->
                  byReason
                      .computeIfAbsent(String.join("; ", all), first -> new ArrayList<>())
                      .add(table.refs().get(target)));
          byReason.forEach(
              (reason, refs) -> refused.add(new Refused(refs, own.get(0).rule(), reason)));
        });
    return new Verdict(table.refs(table.allBut(TargetCheck.union(checks))), refused, message);
  }

  /** Such as "2/3 nodes are available: 1 Insufficient cpu." */
  static String summary(TargetTable table, String plural, List<TargetCheck> checks) {
    Map<String, BitSet> byWords = new TreeMap<>();
    forEachRule(
        checks,
        (own, targets) -> {
          for (TargetCheck check : own) {
            BitSet counted = (BitSet) check.refused().clone();
            counted.and(targets);
            if (!counted.isEmpty()) {
              byWords.computeIfAbsent(check.words(), first -> new BitSet()).or(counted);
            }
          }
        });
    // A fleet can have a taint for every node.
    int most = 8;
    List<String> counts =
        byWords.entrySet().stream()
            .sorted(comparing(each -> -each.getValue().cardinality()))
            .limit(most)
            .map(each -> each.getValue().cardinality() + " " + each.getKey())
            .sorted()
            .toList();
    return (table.size() - TargetCheck.union(checks).cardinality())
        + "/"
        + table.size()
        + " "
        + plural
        + " are available"
        + (counts.isEmpty() ? "" : ": " + String.join(", ", counts))
        + (byWords.size() > most ? ", and " + (byWords.size() - most) + " more reasons" : "")
        + ".";
  }

  /** Gives each rule's checks with the targets that no earlier rule has refused. */
  private static void forEachRule(
      List<TargetCheck> checks, BiConsumer<List<TargetCheck>, BitSet> visitor) {
    BitSet earlier = new BitSet();
    for (List<TargetCheck> own :
        checks.stream()
            .collect(groupingBy(TargetCheck::rule, LinkedHashMap::new, toList()))
            .values()) {
      BitSet targets = TargetCheck.union(own);
      targets.andNot(earlier);
      visitor.accept(own, targets);
      earlier.or(targets);
    }
  }
}
