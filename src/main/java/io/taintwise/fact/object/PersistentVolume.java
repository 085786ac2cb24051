package io.taintwise.fact.object;

import io.taintwise.fact.value.NodeAffinity;
import io.taintwise.fact.value.Projection;
import java.util.Map;

/** A Kubernetes PersistentVolume. */
public record PersistentVolume(
    String name, Map<String, String> labels, NodeAffinity nodeAffinity, Projection projection)
    implements ApiObject {}
