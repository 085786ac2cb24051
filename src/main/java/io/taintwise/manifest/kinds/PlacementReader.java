package io.taintwise.manifest.kinds;

import io.taintwise.fact.value.AffinityGroup;
import io.taintwise.fact.value.ClusterAffinity;
import io.taintwise.fact.value.ClusterPlacement;
import io.taintwise.fact.value.ClusterSpread;
import io.taintwise.fact.value.StaticWeight;
import io.taintwise.manifest.syntax.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the placement of a Karmada binding or propagation policy. */
final class PlacementReader {
  private static final String SELECTOR = ClusterTaintPolicyReader.SELECTOR;
  static final String OUTLINE =
      "placement{clusterTolerations"
          + TolerationReader.OUTLINE
          + " clusterAffinity"
          + SELECTOR
          + " clusterAffinities{affinityName overflowAffinities "
          + ClusterTaintPolicyReader.SELECTOR_FIELDS
          + "} workloadAffinity"
          + " spreadConstraints{spreadByField spreadByLabel minGroups maxGroups}"
          + " replicaScheduling{replicaSchedulingType replicaDivisionPreference weightPreference{dynamicWeight staticWeightList{weight targetCluster"
          + SELECTOR
          + "}}}}";

  private PlacementReader() {}

  static ClusterAffinity affinity(Field placement) {
    Field single = placement.get("clusterAffinity");
    return new ClusterAffinity(
        single.present()
            ? List.of(ClusterTaintPolicyReader.selector(single))
            : placement.get("clusterAffinities").each(ClusterTaintPolicyReader::selector));
  }

  static ClusterPlacement placement(Field placement, ClusterAffinity affinity) {
    List<Field> named =
        placement.get("clusterAffinity").present()
            ? List.of()
            : placement.get("clusterAffinities").items();
    Field scheduling = placement.get("replicaScheduling");
    Field weights = scheduling.get("weightPreference");
    return new ClusterPlacement(
        IntStream.range(0, affinity.terms().size())
            .mapToObj(
                index ->
                    new AffinityGroup(
                        index,
                        named.isEmpty() ? "" : named.get(index).get("affinityName").text(),
                        affinity.terms().get(index)))
            .toList(),
        placement.get("spreadConstraints").each(PlacementReader::spread),
        scheduling.present()
            ? orElse(
                scheduling.get("replicaSchedulingType").oneOf(List.of("Duplicated", "Divided")),
                "Divided")
            : "",
        scheduling.get("replicaDivisionPreference").oneOf(List.of("Aggregated", "Weighted")),
        weights.present(),
        !weights.get("dynamicWeight").text().isEmpty(),
        weights
            .get("staticWeightList")
            .each(
                each ->
                    new StaticWeight(
                        ClusterTaintPolicyReader.selector(each.get("targetCluster")),
                        each.get("weight").countOr(0))));
  }

  private static ClusterSpread spread(Field entry) {
    String field =
        entry.get("spreadByField").oneOf(List.of("cluster", "region", "zone", "provider"));
    return new ClusterSpread(
        entry.get("spreadByLabel").text().isEmpty() ? orElse(field, "cluster") : field,
        entry.get("minGroups").countOr(0),
        entry.get("maxGroups").countOr(0));
  }

  /** Karmada's own default, which a manifest that is not yet applied does not show. */
  private static String orElse(String word, String fallback) {
    return word.isEmpty() ? fallback : word;
  }

  /** The paths of the fields in use that bear on scheduling and are not read any further. */
  static List<String> features(Field spec) {
    Field placement = spec.get("placement");
    List<Field> fields =
        new ArrayList<>(
            List.of(
                spec.get("components"),
                spec.get("rescheduleTriggeredAt"),
                spec.get("suspension").get("scheduling"),
                placement.get("workloadAffinity")));
    placement
        .get("clusterAffinities")
        .items()
        .forEach(each -> fields.add(each.get("overflowAffinities")));
    placement
        .get("spreadConstraints")
        .items()
        .forEach(each -> fields.add(each.get("spreadByLabel")));
    if (!spec.get("schedulerName").textOr("default-scheduler").equals("default-scheduler")) {
      fields.add(spec.get("schedulerName"));
    }
    return fields.stream().filter(Field::present).map(Field::path).toList();
  }
}
