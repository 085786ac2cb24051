package io.taintwise.engine;

import static java.util.stream.Collectors.toMap;

import io.taintwise.fact.AcceptedWish;
import io.taintwise.fact.Pod;
import io.taintwise.fact.Prospect;
import io.taintwise.fact.Ref;
import io.taintwise.fact.TaintWish;
import io.taintwise.fact.Tainted;
import io.taintwise.fact.TolerationList;
import io.taintwise.fact.Workload;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Looks behind an evaluation's decisions, and puts questions to its rules. It changes no decision.
 */
public final class Inquiry {
  private final Holdings held;

  Inquiry(Holdings held) {
    this.held = held;
  }

  /** Why a derived fact holds. A stated fact has no support. */
  public List<Support> supports(Object fact) {
    return held.session().supports(fact);
  }

  public <T> List<T> facts(Class<T> type) {
    return held.session().facts(type);
  }

  public List<Tainted> taints(Ref target) {
    return held.standingTaints(target);
  }

  /** The wishes that nothing holds back on a target, in the order in which they act. */
  public List<TaintWish> wishes(Ref target) {
    return held.outcomes().of(Slot.of(target), AcceptedWish.class).stream()
        .map(AcceptedWish::wish)
        .sorted()
        .toList();
  }

  /** Runs the reader while the rules see these facts too. */
  public <T> T supposing(Collection<?> facts, Supplier<T> reader) {
    RuleSession session = held.session();
    facts.forEach(session::state);
    session.fire();
    try {
      return reader.get();
    } finally {
      facts.forEach(session::retract);
      session.fire();
    }
  }

  /** Where a workload that needs a placement may not go. */
  public List<Placement.Blocked> blocked(
      Workload workload, Supplier<List<Result.TargetState>> targets) {
    if (workload instanceof Pod pod && pod.node() != null) {
      return List.of();
    }
    Placements placements = new Placements(held, targets.get());
    return placements.of(placements.applicant(workload)).get(0).blocked();
  }

  /** Where these workloads could not go, if they needed a placement. */
  public List<Placement> placements(
      Collection<Workload> workloads, List<Result.TargetState> targets) {
    Map<Ref, TolerationList> lists =
        workloads.stream()
            .collect(toMap(Workload::ref, Workload::tolerations, (one, other) -> one));
    return supposing(
        lists.values().stream().distinct().map(Prospect::new).toList(),
        () -> new Placements(held, targets).of(lists));
  }
}
