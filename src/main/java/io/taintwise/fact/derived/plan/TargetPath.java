package io.taintwise.fact.derived.plan;

/** A path that a rule reads from nodes or clusters, while a plan's change edits some of those. */
public record TargetPath(String path) {}
