package io.taintwise.fact.value;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a pod asks of its node. Replicas share one.
 *
 * @param requests the effective request: containers, sidecars, init containers and overhead
 * @param volumeTypes such as {@code emptyDir} and {@code hostPath}
 * @param claims the names of its persistent volume claims
 * @param resourceClaims it has {@code spec.resourceClaims}
 */
public record PodNeeds(
    Resources requests,
    Selector nodeSelector,
    NodeAffinity nodeAffinity,
    List<AntiAffinity> antiAffinity,
    Set<String> volumeTypes,
    List<String> claims,
    boolean resourceClaims,
    PodScheduling scheduling) {
  public PodNeeds withClaims(List<String> more) {
    return new PodNeeds(
        requests,
        nodeSelector,
        nodeAffinity,
        antiAffinity,
        volumeTypes,
        Stream.concat(claims.stream(), more.stream()).toList(),
        resourceClaims,
        scheduling);
  }

  /** Its {@code nodeSelector} and its required node affinity, as one. */
  public NodeAffinity nodes() {
    return nodeAffinity.and(nodeSelector);
  }
}
