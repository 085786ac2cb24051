package io.taintwise.fact.value;

import java.util.List;
import java.util.Set;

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
    boolean resourceClaims) {}
