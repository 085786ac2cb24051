package io.taintwise.fact.value;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pods that a controller's manifest asks for.
 *
 * @param selector the controller's, which finds the pods that it has already
 * @param replicas how many run at once; 1 for a DaemonSet
 * @param claimTemplates the names of a StatefulSet's {@code volumeClaimTemplates}
 * @param node that of {@code nodeName}, or null
 * @param priority null unless {@code spec.priority} is set
 */
public record PodTemplate(
    Map<String, String> labels,
    Selector selector,
    long replicas,
    PodNeeds needs,
    List<String> claimTemplates,
    @Nullable Ref node,
    @Nullable Long priority) {}
