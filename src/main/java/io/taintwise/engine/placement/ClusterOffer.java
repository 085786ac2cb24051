package io.taintwise.engine.placement;

import static java.util.Comparator.comparing;

import io.taintwise.fact.object.Cluster;
import io.taintwise.fact.value.Ref;
import java.util.Comparator;
import java.util.List;

/**
 * A cluster that a binding fits.
 *
 * @param current the binding is assigned to it now
 * @param held the replicas that it has there
 * @param room how many more would fit
 */
record ClusterOffer(Cluster cluster, boolean current, long held, long room) {
  static final Comparator<ClusterOffer> RANK =
      comparing((ClusterOffer each) -> !each.current)
          .thenComparing(each -> -each.capacity())
          .thenComparing(ClusterOffer::ref);

  Ref ref() {
    return cluster.ref();
  }

  long capacity() {
    return room + held;
  }

  static long capacityOf(List<ClusterOffer> offers) {
    return offers.stream().mapToLong(ClusterOffer::capacity).sum();
  }
}
