package io.taintwise.simulation;

import io.taintwise.engine.FactReader;
import io.taintwise.fact.derived.plan.LostApplication;
import io.taintwise.fact.derived.plan.PartOfApplication;
import io.taintwise.fact.derived.plan.ReadyReplicas;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Finds the applications that are down before anything is played. */
public final class Outages {
  private Outages() {}

  /**
   * The applications that are down now, sorted by name. The rule that calls an application lost
   * decides this too: it is shown each one as if every replica had been Ready a moment ago.
   */
  public static List<Ref> now(Simulation fleet, WorkloadIndex index) {
    Set<Ref> down = fleet.downTargets();
    ToLongFunction<Workload> ready =
        workload ->
            WorkloadIndex.readyOf(workload).entrySet().stream()
                .filter(each -> !down.contains(each.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    FactReader facts = fleet.state().facts();
    List<Ref> idle =
        Stream.<Workload>concat(
                facts.all(Pod.class).stream().filter(pod -> !pod.finished() && !pod.terminating()),
                facts.all(Binding.class).stream()
                    .filter(each -> !each.terminating() && each.needs().replicas() > 0))
            .filter(each -> ready.applyAsLong(each) == 0)
            .map(Workload::ref)
            .toList();
    index.lookUp(idle);
    List<ReadyReplicas> counts = new ArrayList<>();
    for (Ref application : idle.stream().map(index::applicationOf).distinct().toList()) {
      List<PartOfApplication> members = index.membersOf(application);
      long count = members.stream().map(PartOfApplication::workload).mapToLong(ready).sum();
      counts.add(new ReadyReplicas(application, members.size(), count, count));
    }
    return fleet.supposing(
        counts,
        () ->
            facts.all(LostApplication.class).stream()
                .map(LostApplication::application)
                .sorted()
                .toList());
  }
}
