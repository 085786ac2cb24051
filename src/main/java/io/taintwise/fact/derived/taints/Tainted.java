package io.taintwise.fact.derived.taints;

import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import java.time.Instant;

/** A target carries this taint once all wishes are settled. Placement and eviction read this. */
public record Tainted(Ref target, Taint taint, Instant timeAdded) {
  public String key() {
    return taint.key();
  }

  public Effect effect() {
    return taint.effect();
  }
}
