package io.taintwise.fact;

/** A target that this {@link TaintPolicy} selects already carries one of its taints. */
public record Marked(Ref policy, Ref target) {}
