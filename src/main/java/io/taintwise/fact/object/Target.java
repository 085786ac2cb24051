package io.taintwise.fact.object;

/** What carries taints: a {@link Cluster} or a {@link Node}. */
public interface Target extends Labelled {}
