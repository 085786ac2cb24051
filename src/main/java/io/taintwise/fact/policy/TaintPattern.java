package io.taintwise.fact.policy;

import io.taintwise.fact.value.Taint;

/** A key, {@code key=value}, or the start of either followed by {@code *}. */
public record TaintPattern(String text) {
  public boolean matches(Taint taint) {
    return text.endsWith("*")
        ? taint.pair().startsWith(text.substring(0, text.length() - 1))
        : text.equals(taint.key()) || text.equals(taint.pair());
  }

  @Override
  public String toString() {
    return text;
  }
}
