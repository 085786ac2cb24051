package io.taintwise.fact;

import java.util.Set;

/**
 * All the tests of any policy that a node or cluster passes. There are such facts only while there
 * is a {@link TaintPolicy}.
 */
public record Passing(Target target, Set<ConditionTest> tests) {
  public Passing {
    tests = Set.copyOf(tests);
  }
}
