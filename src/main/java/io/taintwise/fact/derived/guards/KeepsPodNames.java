package io.taintwise.fact.derived.guards;

/**
 * A controller of this kind gives a replacement the old pod's name. For any other kind, the service
 * counts the controller's pods to tell that the replacement of an {@link EvictedWorkload} has come.
 */
public record KeepsPodNames(String controllerKind) {}
