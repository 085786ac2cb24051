package io.taintwise.fact.object;

/**
 * A Kubernetes PersistentVolumeClaim.
 *
 * @param storageClass empty when not set
 */
public record PersistentVolumeClaim(String namespace, String name, String storageClass) {}
