package io.taintwise.fact.derived.taintpolicy;

import io.taintwise.fact.object.Target;
import io.taintwise.fact.policy.ConditionTest;
import io.taintwise.fact.policy.TaintPolicy;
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
