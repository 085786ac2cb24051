package io.taintwise.fact;

/** What carries taints: a {@link Cluster} or a {@link Node}. */
public interface Target extends Labelled {}
