package io.taintwise.fact.value;

/** So many of a cluster's nodes have at least this much free, by its {@code resourceModels}. */
public record NodeGrade(long count, Resources free) {}
