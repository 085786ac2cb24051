package io.taintwise.fact.outcome;

/** What a {@link Keep}, a {@link Hold} and a {@link Cap} have in common. */
public interface Restraint {
  Eviction eviction();

  String by();
}
