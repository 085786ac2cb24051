package io.taintwise.engine.placement;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.scheduling.PodToPlace;
import io.taintwise.fact.value.PodScheduling;
import io.taintwise.fact.value.Resources;
import java.util.Map;

/** What one pod on a node means for those that come after it. */
record Resident(
    String namespace,
    Map<String, String> labels,
    PodScheduling scheduling,
    Resources requests,
    long priority,
    boolean terminating) {
  static Resident of(Pod pod, boolean terminating) {
    return new Resident(
        pod.namespace(),
        pod.labels(),
        pod.needs().scheduling(),
        pod.needs().requests(),
        requireNonNullElse(pod.priority(), 0L),
        terminating);
  }

  static Resident of(PodToPlace pod, Resources requests) {
    return new Resident(
        pod.namespace(), pod.labels(), pod.scheduling(), requests, pod.priority(), false);
  }
}
