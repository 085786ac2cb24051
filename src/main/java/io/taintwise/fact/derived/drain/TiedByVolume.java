package io.taintwise.fact.derived.drain;

/** It is a volume that leaves the pod no node. */
public record TiedByVolume(Unplaced unplaced, String reason) {}
