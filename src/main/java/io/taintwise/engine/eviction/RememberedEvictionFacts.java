package io.taintwise.engine.eviction;

import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.WorkingMemory;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.outcome.Eviction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the rules what is remembered about single evictions. */
public final class RememberedEvictionFacts {
  private final WorkingMemory working;
  private final Memory memory;
  private final Set<Remembered.AboutEviction> stated = new HashSet<>();

  public RememberedEvictionFacts(WorkingMemory working, Memory memory) {
    this.working = working;
    this.memory = memory;
  }

  /** Inserts the entry's fact if the memory now has the entry, and retracts it if not. */
  public void recall(Remembered.AboutEviction entry) {
    boolean remembered = entry.equals(memory.get(entry.getClass(), entry.key()));
    if (remembered && stated.add(entry)) {
      working.session().state(entry.asFact());
    } else if (!remembered && stated.remove(entry)) {
      working.session().retract(entry.asFact());
    }
  }

  /**
   * Forgets the entries whose eviction the rules no longer propose. A later eviction of the same
   * workload has a cause of its own, and must not be held.
   */
  public void dropWithdrawn() {
    for (Remembered.AboutEviction entry : List.copyOf(stated)) {
      DecisionKey key = new DecisionKey(entry.target(), entry.workload());
      if (working.outcomes().of(key, Eviction.class).isEmpty()) {
        memory.remove(entry);
        recall(entry);
      }
    }
  }
}
