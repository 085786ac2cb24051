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
import java.util.function.Function;

/** Reads what a cluster offers to Karmada's scheduler. */
final class ClusterStatusReader {
  static final String SPEC = "resourceModels{grade ranges{name min max}}";
  static final String STATUS = "apiEnablements{groupVersion resources{kind}} resourceSummary";

  private ClusterStatusReader() {}

  static ClusterStatus status(ObjectDraft draft) {
    Interner shared = draft.shared();
    Field status = draft.status().admittingNegatives();
    Field summary = status.get("resourceSummary");
    Set<String> apis = new HashSet<>();
    for (Field group : status.get("apiEnablements").items()) {
      group
          .get("resources")
          .items()
          .forEach(
              each -> apis.add(group.get("groupVersion").text() + "/" + each.get("kind").text()));
    }
    Function<String, Resources> amounts = key -> PodNeedsReader.resources(summary.get(key), shared);
    return new ClusterStatus(
        draft.ref(),
        draft.metadata().get("deletionTimestamp").present(),
        shared.of(Set.copyOf(apis)),
        summary.present()
            ? amounts
                .apply("allocatable")
                .minus(amounts.apply("allocated"))
                .minus(amounts.apply("allocating"))
                .counted()
            : null,
        grades(
            draft.spec().admittingNegatives().get("resourceModels"),
            summary.get("allocatableModelings"),
            shared));
  }

  private static List<NodeGrade> grades(Field models, Field counts, Interner shared) {
    Map<Long, Resources> least = new HashMap<>();
    for (Field model : models.items()) {
      Map<String, Long> amounts = new HashMap<>();
      model
          .get("ranges")
          .items()
          .forEach(
              range ->
                  amounts.put(
                      range.get("name").text(), PodNeedsReader.amount(range.get("min"), shared)));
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
