package io.taintwise.fact;

/**
 * The workload of a {@link Question} runs under this taint, or would have to tolerate it to be
 * placed.
 */
public record Faces(Ref workload, TolerationList tolerations, Taint taint) {}
