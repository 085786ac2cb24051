package io.taintwise.fact;

/** A profile looks for pods that do not tolerate this taint of this node. */
public record Inspected(DeschedulerProfile profile, Ref node, Taint taint) {}
