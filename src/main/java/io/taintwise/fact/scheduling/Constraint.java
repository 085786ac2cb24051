package io.taintwise.fact.scheduling;

/** Something that a rule says about where one {@link ToPlace} may, or would like to, land. */
public interface Constraint {
  ToPlace subject();
}
