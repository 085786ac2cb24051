package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.Ref;

/** No new pod looks for a node when this one is evicted. */
public record NoReplacement(Ref pod, Kind kind, String reason) {
  /** Why not. */
  public enum Kind {
    /** Nothing makes it again. */
    GONE,
    /** It can run only where it is. */
    TIED_TO_NODE,
    /** Evicting it does not stop it. */
    KEEPS_RUNNING,
    /** Its controller waits until the old pod is gone, so the replica stays missing. */
    WAITS
  }
}
