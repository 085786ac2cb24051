package io.taintwise.engine.placement;

/** Ends one try to place a binding, with the reason. */
final class Unschedulable extends Exception {
  private static final long serialVersionUID = 1;

  Unschedulable(String reason) {
    super(reason, null, false, false);
  }
}
