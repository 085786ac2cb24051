package io.taintwise.fact;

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
