package io.taintwise.fact.value;

import io.taintwise.fact.object.Target;

/** Something that holds for some targets, such as a node affinity or a {@link TargetSet}. */
public interface TargetTest {
  boolean matches(Target target);
}
