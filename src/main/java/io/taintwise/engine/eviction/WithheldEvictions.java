package io.taintwise.engine.eviction;

import io.taintwise.engine.DecisionKey;
import io.taintwise.engine.WorkingMemory;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.derived.guards.AddedByUpgrade;
import io.taintwise.fact.outcome.Eviction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the rules of the evictions that are remembered as added by an upgrade. */
public final class WithheldEvictions {
  private final WorkingMemory working;
  private final Memory memory;
  private final Set<Remembered.Withheld> stated = new HashSet<>();

  public WithheldEvictions(WorkingMemory working, Memory memory) {
    this.working = working;
    this.memory = memory;
  }

  /** Takes in that this entry has come or gone. */
  public void recall(Remembered.Withheld entry) {
    AddedByUpgrade fact = new AddedByUpgrade(entry.workload(), entry.target());
    boolean remembered = memory.get(Remembered.Withheld.class, entry.key()) != null;
    if (remembered && stated.add(entry)) {
      working.session().state(fact);
    } else if (!remembered && stated.remove(entry)) {
      working.session().retract(fact);
    }
  }

  /** A later eviction of the same workload has a cause of its own, and must not be held. */
  public void dropWithdrawn() {
    for (Remembered.Withheld entry : List.copyOf(stated)) {
      if (working
          .outcomes()
          .of(new DecisionKey(entry.target(), entry.workload()), Eviction.class)
          .isEmpty()) {
        memory.remove(Remembered.Withheld.class, entry.key());
        recall(entry);
      }
    }
  }
}
