package io.taintwise.fact.scheduling;

import io.taintwise.fact.object.PersistentVolume;

/** A pod that is being placed mounts this volume, through this claim. */
public record BoundVolume(PodToPlace pod, String claim, PersistentVolume volume) {}
