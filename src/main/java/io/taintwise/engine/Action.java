package io.taintwise.engine;

import com.fasterxml.jackson.annotation.JsonValue;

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

  @JsonValue
  @Override
  public String toString() {
    return written;
  }
}
