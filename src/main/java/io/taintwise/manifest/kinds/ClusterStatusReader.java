package io.taintwise.manifest.kinds;

import io.taintwise.fact.object.ClusterStatus;
import io.taintwise.fact.value.NodeGrade;
import io.taintwise.fact.value.Resources;
import io.taintwise.manifest.syntax.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads what a cluster offers to Karmada's scheduler. */
final class ClusterStatusReader {
  private ClusterStatusReader() {}

  static ClusterStatus status(ObjectDraft draft) {
    Interner shared = draft.shared();
    Field status = draft.status().admittingNegatives();
    Field summary = status.get("resourceSummary");
    Set<String> apis = new HashSet<>();
    for (Field group : status.get("apiEnablements").items()) {
      for (Field resource : group.get("resources").items()) {
        apis.add(group.get("groupVersion").text() + "/" + resource.get("kind").text());
      }
    }
    boolean terminating = draft.metadata().get("deletionTimestamp").present();
    Resources allocatable = shared.resources(summary.get("allocatable"));
    Resources unallocated = allocatable.minus(shared.resources(summary.get("allocated")));
    Resources free = unallocated.minus(shared.resources(summary.get("allocating")));
    Field models = draft.spec().admittingNegatives().get("resourceModels");
    return new ClusterStatus(
        draft.ref(),
        terminating,
        shared.of(Set.copyOf(apis)),
        summary.present() ? free.counted() : null,
        grades(models, summary.get("allocatableModelings"), shared));
  }

  private static List<NodeGrade> grades(Field models, Field counts, Interner shared) {
    Map<Long, Resources> least = new HashMap<>();
    for (Field model : models.items()) {
      Map<String, Long> amounts = new HashMap<>();
      for (Field range : model.get("ranges").items()) {
        amounts.put(range.get("name").text(), shared.amount(range.get("min")));
      }
      least.put(model.get("grade").countOr(0), new Resources(amounts).counted());
    }
    return least.isEmpty()
        ? List.of()
        : counts.each(
            each ->
                new NodeGrade(
                    each.get("count").countOr(0),
                    least.getOrDefault(each.get("grade").countOr(0), Resources.NONE)));
  }
}
