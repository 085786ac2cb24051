package io.taintwise.fact.value;

import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@link TolerationList}.
 *
 * @param seconds its {@code tolerationSeconds}; null for no limit
 */
public record ListedToleration(int position, Toleration toleration, @Nullable Long seconds) {
  @Override
  public String toString() {
    return toleration + (seconds == null ? "" : " for " + seconds + "s");
  }
}
