package io.taintwise.engine.placement;

import io.taintwise.fact.scheduling.Filter;
import io.taintwise.fact.value.Ref;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The checks that depend only on a workload and a target: filters, taints and barriers. */
final class FixedChecks {
  private record Group(List<TargetCheck> first, List<TargetCheck> later, BitSet refused) {}

  private record Reason(String rule, String words, String detail, boolean first) {}

  private final TargetTable table;
  private final Map<Ref, List<Placement.Blocked>> blocked;
  private final IdentityHashMap<Constraints, Group> filters = new IdentityHashMap<>();
  private final IdentityHashMap<List<Placement.Blocked>, Group> obstacles = new IdentityHashMap<>();

  FixedChecks(TargetTable table, Map<Ref, List<Placement.Blocked>> blocked) {
    this.table = table;
    this.blocked = blocked;
  }

  /** In the order in which they are reported. */
  List<TargetCheck> of(Request request, Constraints constraints) {
    Group own = filters(constraints);
    Group taints = obstacles(request);
    return Stream.of(
            own.first(),
            taints.first(),
            taints.later(),
            own.later(),
            List.of(
                new TargetCheck(
                    "", "would evict it, or were left out", leftOut(request), target -> "")))
        .flatMap(List::stream)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  BitSet open(Request request, Constraints constraints) {
    BitSet refused = leftOut(request);
    refused.or(filters(constraints).refused());
    refused.or(obstacles(request).refused());
    return table.allBut(refused);
  }

  /** The targets with a taint that the workload does not tolerate. */
  BitSet tainted(Request request) {
    return TargetCheck.union(obstacles(request).first());
  }

  private BitSet leftOut(Request request) {
    BitSet left = table.setOf(request.closed());
    if (request.among() != null) {
      left.or(table.allBut(table.matching(request.among())));
    }
    return left;
  }

  private Group filters(Constraints constraints) {
    return filters.computeIfAbsent(
        constraints,
        unseen -> {
          // A rule that joins with nodes states a filter for each.
          Map<Reason, BitSet> merged = new LinkedHashMap<>();
          for (Constraints.Ruled<Filter> each : constraints.of(Filter.class)) {
            Filter filter = each.fact();
            BitSet matching = table.matching(filter.test());
            merged
                .computeIfAbsent(
                    new Reason(each.rule(), filter.words(), filter.detail(), filter.first()),
                    first -> new BitSet())
                .or(filter.required() ? table.allBut(matching) : matching);
          }
          List<TargetCheck> first = new ArrayList<>();
          List<TargetCheck> later = new ArrayList<>();
          merged.forEach(
              (reason, refused) ->
                  (reason.first() ? first : later)
                      .add(
                          new TargetCheck(
                              reason.rule(), reason.words(), refused, target -> reason.detail())));
          return group(first, later);
        });
  }

  private Group obstacles(Request request) {
    return obstacles.computeIfAbsent(
        blocked.getOrDefault(request.workload(), List.of()),
        all -> {
          List<TargetCheck> taints = new ArrayList<>();
          List<TargetCheck> barriers = new ArrayList<>();
          all.forEach(
              each ->
                  (each.taint() != null ? taints : barriers)
                      .add(
                          new TargetCheck(
                              each.rule(),
                              each.reason(),
                              table.setOf(each.targets()),
                              target -> "")));
          return group(taints, barriers);
        });
  }

  private static Group group(List<TargetCheck> first, List<TargetCheck> later) {
    BitSet refused = TargetCheck.union(first);
    refused.or(TargetCheck.union(later));
    return new Group(first, later, refused);
  }
}
