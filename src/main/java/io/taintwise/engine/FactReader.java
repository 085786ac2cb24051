package io.taintwise.engine;

import io.taintwise.engine.drools.Support;
import io.taintwise.engine.placement.BlockedTargets;
import io.taintwise.engine.placement.Placement;
import io.taintwise.fact.derived.placement.Applicant;
import io.taintwise.fact.derived.taints.AcceptedWish;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.TaintWish;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TolerationList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reads the facts behind an evaluation's decisions. It changes nothing. */
public final class FactReader {
  private final WorkingMemory working;

  FactReader(WorkingMemory working) {
    this.working = working;
  }

  /** Why a derived fact holds. A stated fact has no support. */
  public List<Support> supports(Object fact) {
    return working.session().supports(fact);
  }

  public <T> List<T> all(Class<T> type) {
    return working.session().facts(type);
  }

  public List<Tainted> taints(Ref target) {
    return working.standingTaints(target);
  }

  /**
   * The rules' requests to add or remove a taint on this target that nothing holds back, in the
   * order in which they are applied.
   */
  public List<TaintWish> wishes(Ref target) {
    return working.outcomes().of(target, AcceptedWish.class).stream()
        .map(AcceptedWish::wish)
        .sorted()
        .toList();
  }

  /** Where a workload that needs a placement may not go. */
  public List<Placement.Blocked> blocked(
      Workload workload, Supplier<List<Result.TargetState>> targets) {
    if (workload instanceof Pod pod && pod.node() != null) {
      return List.of();
    }
    return new BlockedTargets(working, targets.get()).of(workload);
  }

  /** Where these workloads may not go. Each list must be that of an {@link Applicant}. */
  public List<Placement> placements(
      Map<Ref, TolerationList> workloads, List<Result.TargetState> targets) {
    return new BlockedTargets(working, targets).of(workloads);
  }
}
