package io.taintwise.fact.derived.taints;

import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Taint;

/** Some target carries this taint. One fact serves all targets that do. */
public record TaintInUse(Taint taint) {
  public String key() {
    return taint.key();
  }

  public String value() {
    return taint.value();
  }

  public Effect effect() {
    return taint.effect();
  }
}
