package io.taintwise.fact.value;

import org.jspecify.annotations.Nullable;

/**
 * What a taint does. Rules write {@code NO_SCHEDULE}, {@code PREFER_NO_SCHEDULE} or {@code
 * NO_EXECUTE}.
 */
public enum Effect {
  NO_SCHEDULE("NoSchedule"),
  PREFER_NO_SCHEDULE("PreferNoSchedule"),
  NO_EXECUTE("NoExecute");

  private final String written;

  Effect(String written) {
    this.written = written;
  }

  /** The effect that manifests write this way, or null. */
  public static @Nullable Effect written(String text) {
    for (Effect effect : values()) {
      if (effect.written.equals(text)) {
        return effect;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return written;
  }
}
