package io.taintwise.fact.policy;

/** The built-in rule of this name is edited, left out or switched off. */
public record ReplacedRule(String name) {}
