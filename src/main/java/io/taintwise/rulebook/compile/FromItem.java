package io.taintwise.rulebook.compile;

/**
 * A value that {@code from} gives. Drools would match a bare one by the handle of the session's
 * equal fact, and count it for ever once that fact has gone.
 */
public record FromItem(Object value) {
  /** The fact or value that one of Drools' handles stands for. */
  public static Object unwrapped(Object matched) {
    return matched instanceof FromItem item ? item.value : matched;
  }
}
