package io.taintwise.simulation;

import io.taintwise.fact.derived.plan.LostApplication;
import io.taintwise.fact.derived.plan.ReadyReplicas;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.value.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
    Stream<Pod> pods = fleet.facts(Pod.class).stream().filter(WorkloadIndex::isLivePod);
    Stream<Binding> bindings =
        fleet.facts(Binding.class).stream()
            .filter(each -> !each.terminating() && each.needs().replicas() > 0);
    List<Ref> idle =
        Stream.<Workload>concat(pods, bindings)
            .filter(each -> WorkloadIndex.countReady(each, down) == 0)
            .map(Workload::ref)
            .toList();
    index.lookUp(idle);
    List<ReadyReplicas> counts = new ArrayList<>();
    for (Ref application : idle.stream().map(index::applicationOf).distinct().toList()) {
      List<Workload> members = index.workloadsOf(application);
      long count = members.stream().mapToLong(each -> WorkloadIndex.countReady(each, down)).sum();
      counts.add(new ReadyReplicas(application, members.size(), count, count));
    }
    List<LostApplication> lost = fleet.factsGiven(counts, LostApplication.class);
    return lost.stream().map(LostApplication::application).sorted().toList();
  }
}
