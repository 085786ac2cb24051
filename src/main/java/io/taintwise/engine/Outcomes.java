package io.taintwise.engine;

import io.taintwise.fact.AcceptedWish;
import io.taintwise.fact.Eviction;
import io.taintwise.fact.Overruled;
import io.taintwise.fact.OverruledWish;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Restraint;
import io.taintwise.fact.Spell;
import io.taintwise.fact.StandingWish;
import io.taintwise.fact.TaintHold;
import io.taintwise.fact.Tainted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The facts that decisions are made from, by slot, and the slots that have changed. */
final class Outcomes implements RuleSession.Observer {
  private final Map<Slot, List<Object>> bySlot = new HashMap<>();
  private Set<Slot> changed = new HashSet<>();
  private Set<Ref> changedTargets = new HashSet<>();

  @Override
  public void changed(Object fact, boolean present) {
    Slot slot = slotOf(fact);
    if (slot == null) {
      return;
    }
    touch(slot);
    List<Object> facts = bySlot.computeIfAbsent(slot, first -> new ArrayList<>(2));
    if (present) {
      facts.add(fact);
    } else if (facts.remove(fact) && facts.isEmpty()) {
      bySlot.remove(slot);
    }
  }

  void touch(Slot slot) {
    changed.add(slot);
    if (slot.workload() == null) {
      changedTargets.add(slot.target());
    }
  }

  /** The targets whose taints may have changed since the last call. */
  Set<Ref> takeChangedTargets() {
    Set<Ref> taken = changedTargets;
    changedTargets = new HashSet<>();
    return taken;
  }

  void clear() {
    bySlot.clear();
  }

  Set<Slot> takeChanged() {
    Set<Slot> taken = changed;
    changed = new HashSet<>();
    return taken;
  }

  <T> List<T> of(Slot slot, Class<T> type) {
    List<T> found = new ArrayList<>(0);
    for (Object fact : bySlot.getOrDefault(slot, List.of())) {
      if (type.isInstance(fact)) {
        found.add(type.cast(fact));
      }
    }
    return found;
  }

  private static @Nullable Slot slotOf(Object fact) {
    if (fact instanceof Eviction eviction) {
      return Slot.of(eviction);
    }
    if (fact instanceof Restraint restraint) {
      return Slot.of(restraint.eviction());
    }
    if (fact instanceof Overruled overruled) {
      return Slot.of(overruled.eviction());
    }
    if (fact instanceof OverruledWish overruled) {
      return Slot.of(overruled.wish().target());
    }
    if (fact instanceof Spell spell) {
      return Slot.of(spell.target());
    }
    if (fact instanceof Tainted tainted) {
      return Slot.of(tainted.target());
    }
    if (fact instanceof StandingWish wish) {
      return Slot.of(wish.target());
    }
    if (fact instanceof AcceptedWish wish) {
      return Slot.of(wish.target());
    }
    if (fact instanceof TaintHold hold) {
      return Slot.of(hold.wish().target());
    }
    return null;
  }
}
