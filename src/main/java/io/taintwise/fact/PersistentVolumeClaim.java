package io.taintwise.fact;

/**
 * A Kubernetes PersistentVolumeClaim.
 *
 * @param storageClass empty when not set
 */
public record PersistentVolumeClaim(String namespace, String name, String storageClass) {}
