package io.taintwise.fact.object;

import java.util.List;

/**
 * A Kubernetes PersistentVolumeClaim.
 *
 * @param storageClass empty when not set
 * @param volume the name of its PersistentVolume; empty until it is bound
 */
public record PersistentVolumeClaim(
    String namespace, String name, String storageClass, String volume, List<String> accessModes) {
  public PersistentVolumeClaim(String namespace, String name, String storageClass) {
    this(namespace, name, storageClass, "", List.of());
  }
}
