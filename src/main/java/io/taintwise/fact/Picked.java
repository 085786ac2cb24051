package io.taintwise.fact;

import org.jspecify.annotations.Nullable;

/** The first entry of a list that matches a NoExecute taint. An untolerated taint has no fact. */
public record Picked(TolerationList tolerations, Taint taint, ListedToleration entry) {
  public Toleration toleration() {
    return entry.toleration();
  }

  /** The time limit, or null when there is none that upstream could count. */
  public @Nullable Long seconds() {
    Long seconds = entry.seconds();
    return seconds == null || seconds > Times.MAX_SECONDS || seconds < -Times.MAX_SECONDS
        ? null
        : seconds;
  }
}
