package io.taintwise.fact.object;

import io.taintwise.fact.value.NodeAffinity;
import java.util.Map;

/** A Kubernetes PersistentVolume. It is a {@link Resource} too. */
public record PersistentVolume(
    String name, Map<String, String> labels, NodeAffinity nodeAffinity) {}
