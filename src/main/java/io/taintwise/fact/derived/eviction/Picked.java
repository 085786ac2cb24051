package io.taintwise.fact.derived.eviction;

import io.taintwise.fact.value.ListedToleration;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.Times;
import io.taintwise.fact.value.Toleration;
import io.taintwise.fact.value.TolerationList;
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
