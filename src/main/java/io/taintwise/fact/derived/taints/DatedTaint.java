package io.taintwise.fact.derived.taints;

import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import java.time.Instant;

/**
 * A taint that a target carried before the rules ran, with its age. Match it to remove a taint
 * after some time. In a one-shot evaluation, a taint with no {@code timeAdded} has no such fact.
 *
 * @param since its {@code timeAdded}, or when it was first seen
 */
public record DatedTaint(Ref target, Taint taint, Instant since) {
  public String key() {
    return taint.key();
  }

  public Effect effect() {
    return taint.effect();
  }
}
