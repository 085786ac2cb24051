package io.taintwise.analysis.resilience;

import static java.util.stream.Collectors.groupingBy;

import io.taintwise.engine.Decision;
import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.Evaluation;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import io.taintwise.simulation.Forecast;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.WorkloadIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What is already going on before any failure is simulated: decisions that have a future effect,
 * and workloads that wait to be placed.
 */
final class OngoingMoves {
  private final List<DecisionKey> aboutTaints = new ArrayList<>();
  private final Map<Ref, List<DecisionKey>> decisions = new HashMap<>();
  private final Map<Ref, List<Workload>> unplaced;
  private final WorkloadIndex index;

  OngoingMoves(Simulation fleet, WorkloadIndex index) {
    this.index = index;
    Stream<Decision> ongoing = fleet.state().decisions().filter(Decision::hasFutureEffect);
    for (DecisionKey key : ongoing.map(Decision::key).distinct().toList()) {
      if (key.workload() == null) {
        aboutTaints.add(key);
      } else {
        Ref application = index.applicationOf(key.workload());
        decisions.computeIfAbsent(application, first -> new ArrayList<>()).add(key);
      }
    }
    unplaced =
        index.unplaced().stream().collect(groupingBy(each -> index.applicationOf(each.ref())));
  }

  /** The workloads that are on the move. */
  int size() {
    return decisions.values().stream().mapToInt(List::size).sum() + index.unplaced().size();
  }

  /**
   * The part that belongs to the applications on these targets, and the decisions that their
   * failure has changed.
   */
  Forecast.Followed touchedBy(Failure failure, List<Evaluation.Change> changes) {
    List<Ref> touched =
        failure.targets().stream()
            .flatMap(target -> index.on(target).stream())
            .map(each -> index.applicationOf(each.ref()))
            .distinct()
            .toList();
    List<DecisionKey> keys = new ArrayList<>(aboutTaints);
    changes.forEach(change -> change.after().forEach(each -> keys.add(each.key())));
    touched.forEach(each -> keys.addAll(decisions.getOrDefault(each, List.of())));
    return new Forecast.Followed(
        keys,
        touched.stream().flatMap(each -> unplaced.getOrDefault(each, List.of()).stream()).toList());
  }
}
