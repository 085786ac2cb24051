package io.taintwise.fact.object;

import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A taint that a target carried before the rules ran. Match {@link Tainted} for the outcome.
 *
 * @param timeAdded null when the manifest has none
 */
public record GivenTaint(Ref target, Taint taint, @Nullable Instant timeAdded, int position) {
  public String key() {
    return taint.key();
  }

  public Effect effect() {
    return taint.effect();
  }
}
