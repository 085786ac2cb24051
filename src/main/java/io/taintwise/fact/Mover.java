package io.taintwise.fact;

/** Some workload with this list may need another target, so the {@link Destination}s are wanted. */
public record Mover(TolerationList tolerations) {}
