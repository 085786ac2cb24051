package io.taintwise.fact.policy;

/** The operator that runs the descheduler excludes every namespace whose name starts with this. */
public record ProtectedNamespaces(String prefix) {}
