package io.taintwise.rulebook.compile.mutation;

/**
 * One change to one constraint.
 *
 * @param negated the constraint says the opposite; otherwise it is dropped
 */
public record Mutant(Site site, boolean negated) {
  /**
   * A constraint, as its rule has it.
   *
   * @param position its place among those of the rule, from 0
   */
  public record Site(String rule, int position, String text) {}
}
