package io.taintwise.service.store;

import io.taintwise.engine.memory.Memory;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** Objects, memory and events that are stored as one. */
public record Commit(
    Urgency urgency,
    List<Consumer<CommitWriter>> writes,
    Memory memory,
    List<Event> events,
    Instant now,
    String revision) {
  /** Whether a commit may use the room that is kept for a full disk. */
  public enum Urgency {
    /** What a client can send again, what follows from time, and upkeep. */
    ROUTINE,
    /** Policies and deletions. */
    URGENT
  }

  /** One write, with no change to the memory. */
  public static Commit of(
      Urgency urgency,
      Consumer<CommitWriter> write,
      List<Event> events,
      Instant now,
      String revision) {
    return new Commit(urgency, List.of(write), Memory.empty(), events, now, revision);
  }
}
