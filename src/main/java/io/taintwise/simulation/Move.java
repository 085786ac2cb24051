package io.taintwise.simulation;

import io.taintwise.engine.placement.Landing;
import io.taintwise.fact.value.Ref;
import org.jspecify.annotations.Nullable;

/**
 * A workload that needs a place in a forecast, and where it ends up.
 *
 * @param from the target that it is evicted from; null for one that had none
 * @param loops it would be evicted again from where it lands
 */
public record Move(Ref workload, @Nullable Ref from, Landing landing, boolean loops) {
  /** Names a move, in any forecast of the same fleet. */
  public record Key(Ref workload, @Nullable Ref from) {}

  public Key key() {
    return new Key(workload, from);
  }
}
