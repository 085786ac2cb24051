package io.taintwise.fact.value;

import io.taintwise.fact.object.Cluster;
import io.taintwise.fact.object.Target;
import java.util.List;

/**
 * A placement's {@code clusterAffinity} or {@code clusterAffinities}.
 *
 * @param terms alternatives, of which one must match; empty for any cluster
 */
public record ClusterAffinity(List<ClusterSelector> terms) {
  public boolean matches(Target target) {
    return target instanceof Cluster cluster
        && (terms.isEmpty() || terms.stream().anyMatch(term -> term.matches(cluster)));
  }
}
