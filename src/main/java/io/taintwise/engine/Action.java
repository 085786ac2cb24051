package io.taintwise.engine;

import java.util.List;
import java.util.stream.Stream;

/** What a decision calls for. */
public enum Action {
  ADD_TAINT("AddTaint"),
  REMOVE_TAINT("RemoveTaint"),
  EVICT("Evict"),
  KEEP("Keep"),
  HOLD("Hold");

  private final String written;

  Action(String written) {
    this.written = written;
  }

  /** Reads the written form, or throws {@link IllegalArgumentException}. */
  public static Action parse(String text) {
    return Stream.of(values())
        .filter(action -> action.written.equals(text))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException("`" + text + "` is not one of " + List.of(values())));
  }

  @Override
  public String toString() {
    return written;
  }
}
