package io.taintwise.engine.placement;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.scheduling.PodToPlace;
import io.taintwise.fact.value.PodScheduling;
import io.taintwise.fact.value.Resources;
import java.util.Map;

/** A pod on a node, reduced to what affects the scheduling of later pods. */
record ResidentPod(
    String namespace,
    Map<String, String> labels,
    PodScheduling scheduling,
    Resources requests,
    long priority,
    boolean terminating) {
  static ResidentPod of(Pod pod, boolean terminating) {
    return new ResidentPod(
        pod.namespace(),
        pod.labels(),
        pod.needs().scheduling(),
        pod.needs().requests(),
        requireNonNullElse(pod.priority(), 0L),
        terminating);
  }

  static ResidentPod of(PodToPlace pod, Resources requests) {
    return new ResidentPod(
        pod.namespace(), pod.labels(), pod.scheduling(), requests, pod.priority(), false);
  }
}
