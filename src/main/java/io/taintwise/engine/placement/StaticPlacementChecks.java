package io.taintwise.engine.placement;

import io.taintwise.fact.scheduling.Filter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks that depend only on a workload and a target: filters, taints and barriers. */
final class StaticPlacementChecks {
  private record Group(List<TargetCheck> first, List<TargetCheck> later, BitSet refused) {}

  private record Reason(String rule, String words, String detail, boolean first) {}

  private final TargetTable table;
  private final BlockedTargets blocked;
  private final TargetStates states;
  private final IdentityHashMap<Constraints, Group> filters = new IdentityHashMap<>();
  private final Map<BlockedTargets.Position, Obstacles> byPosition = new HashMap<>();
  private final IdentityHashMap<Request, Obstacles> byRequest = new IdentityHashMap<>();

  /** The taints and barriers in the way of some workloads. The reasons are spelt out on demand. */
  private final class Obstacles {
    private final BlockedTargets.Position position;
    private final BitSet tainted = new BitSet();
    private final BitSet refused;
    private @Nullable List<TargetCheck> checks;

    Obstacles(BlockedTargets.Position position) {
      this.position = position;
      blocked
          .blocking(position)
          .forEach(taint -> tainted.or(table.matching(states.carrying(taint))));
      tainted.andNot(table.setOf(position.admitted()));
      refused = table.setOf(blocked.barred(position));
      refused.or(tainted);
    }

    /** Taints come before barriers. */
    List<TargetCheck> checks() {
      if (checks == null) {
        checks =
            blocked.answer(position).stream()
                .map(
                    each ->
                        new TargetCheck(
                            each.rule(), each.reason(), table.setOf(each.targets()), target -> ""))
                .toList();
      }
      return checks;
    }
  }

  StaticPlacementChecks(TargetTable table, BlockedTargets blocked, TargetStates states) {
    this.states = states;
    this.table = table;
    this.blocked = blocked;
  }

  /** In the order in which they are reported. */
  List<TargetCheck> of(Request request, Constraints constraints) {
    Group own = filters(constraints);

    return Stream.of(
            own.first(),
            obstacles(request).checks(),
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
    refused.or(obstacles(request).refused);
    return table.allBut(refused);
  }

  /** The targets with a taint that the workload does not tolerate. */
  BitSet tainted(Request request) {
    return obstacles(request).tainted;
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

  private Obstacles obstacles(Request request) {
    return byRequest.computeIfAbsent(
        request,
        first ->
            byPosition.computeIfAbsent(
                blocked.positionOf(request.workload(), request.subject().tolerations()),
                Obstacles::new));
  }

  private static Group group(List<TargetCheck> first, List<TargetCheck> later) {
    BitSet refused = TargetCheck.union(first);
    refused.or(TargetCheck.union(later));
    return new Group(first, later, refused);
  }
}
