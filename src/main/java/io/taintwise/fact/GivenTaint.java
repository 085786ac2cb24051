package io.taintwise.fact;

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
