package io.taintwise.engine;

/** What an evaluation remembers from one decision to the next. */
public enum MemoryMode {
  /** Nothing about taints. */
  ONCE,
  /**
   * The taints that rules add and remove, as if they had been applied, and the age of every taint.
   */
  STANDING,
  /** Only the age of the taints that the objects carry: an API server holds the state. */
  LIVE
}
