package io.taintwise.fact.object;

import io.taintwise.fact.value.Projection;
import java.util.List;

/**
 * A Kubernetes PersistentVolumeClaim.
 *
 * @param storageClass empty when not set
 * @param volume the name of its PersistentVolume; empty until it is bound
 */
public record PersistentVolumeClaim(
    String namespace,
    String name,
    String storageClass,
    String volume,
    List<String> accessModes,
    Projection projection)
    implements ApiObject {}
