package io.taintwise.fact.value;

import io.taintwise.fact.object.Cluster;
import io.taintwise.fact.object.Target;
import java.util.List;

/**
 * Karmada's way to name clusters, in a policy's {@code targetClusters} and a placement's affinity.
 *
 * @param names empty for any name
 * @param fields the field expressions other than those on the key "zone"
 * @param zones the field expressions on the key "zone"
 */
public record ClusterSelector(
    List<String> names, List<String> exclude, Selector labels, Selector fields, Selector zones)
    implements TargetTest {
  @Override
  public boolean matches(Target target) {
    return target instanceof Cluster cluster && matches(cluster);
  }

  public boolean matches(Cluster cluster) {
    return mismatch(cluster).isEmpty();
  }

  /** The first part that the cluster fails, in words, or empty. */
  public String mismatch(Cluster cluster) {
    if (exclude.contains(cluster.name())) {
      return "it is listed in exclude";
    }
    if (!names.isEmpty() && !names.contains(cluster.name())) {
      return "it is not among clusterNames " + names;
    }
    if (!labels.matches(cluster.labels())) {
      return "its labels do not match labelSelector " + labels;
    }
    if (!fields.matches(cluster.fields())) {
      return "its fields " + cluster.fields() + " do not match fieldSelector " + fields;
    }
    return zones.matchesAnyOf(cluster.zones())
        ? ""
        : "its zones " + cluster.zones() + " do not match fieldSelector " + zones;
  }

  public boolean matchesEverything() {
    return names.isEmpty()
        && exclude.isEmpty()
        && labels.matchesEverything()
        && fields.matchesEverything()
        && zones.matchesEverything();
  }
}
