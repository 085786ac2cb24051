package io.taintwise.engine;

import io.taintwise.engine.drools.RuleSession;
import io.taintwise.fact.derived.guards.Advisory;
import io.taintwise.fact.derived.guards.AdvisoryTaintHold;
import io.taintwise.fact.derived.guards.WaivedCap;
import io.taintwise.fact.derived.taintpolicy.Spell;
import io.taintwise.fact.derived.taints.AcceptedWish;
import io.taintwise.fact.derived.taints.StandingWish;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.outcome.CapRank;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.outcome.Restraint;
import io.taintwise.fact.outcome.TaintHold;
import io.taintwise.fact.value.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The facts that decisions are made from, by decision key, and the decision keys that have changed.
 */
public final class OutcomeIndex implements RuleSession.Observer {
  private final Map<DecisionKey, List<Object>> byKey = new HashMap<>();
  private Set<DecisionKey> changed = new LinkedHashSet<>();
  private Set<Ref> changedTargets = new HashSet<>();

  @Override
  public void changed(Object fact, boolean present) {
    DecisionKey key = keyOf(fact);
    if (key == null) {
      return;
    }
    touch(key);
    List<Object> facts = byKey.computeIfAbsent(key, first -> new ArrayList<>(2));
    if (present) {
      facts.add(fact);
    } else if (facts.remove(fact) && facts.isEmpty()) {
      byKey.remove(key);
    }
  }

  /** Marks the key as changed, so that its decisions are computed again. */
  public void touch(DecisionKey key) {
    changed.add(key);
    if (key.workload() == null) {
      changedTargets.add(key.target());
    }
  }

  /** The targets whose taints may have changed since the last call. */
  public Set<Ref> takeChangedTargets() {
    Set<Ref> taken = changedTargets;
    changedTargets = new HashSet<>();
    return taken;
  }

  void clear() {
    byKey.clear();
  }

  Set<DecisionKey> takeChanged() {
    Set<DecisionKey> taken = changed;
    changed = new LinkedHashSet<>();
    return taken;
  }

  public <T> List<T> of(DecisionKey key, Class<T> type) {
    List<T> found = new ArrayList<>(0);
    for (Object fact : byKey.getOrDefault(key, List.of())) {
      if (type.isInstance(fact)) {
        found.add(type.cast(fact));
      }
    }
    return found;
  }

  /** Those about the target's taints. */
  public <T> List<T> of(Ref target, Class<T> type) {
    return of(DecisionKey.of(target), type);
  }

  /** Those that stand against this very eviction. */
  public <T extends Restraint> List<T> against(Eviction eviction, Class<T> type) {
    List<T> found = of(DecisionKey.of(eviction), type);
    found.removeIf(each -> !each.eviction().equals(eviction));
    return found;
  }

  private static @Nullable DecisionKey keyOf(Object fact) {
    if (fact instanceof Eviction eviction) {
      return DecisionKey.of(eviction);
    } else if (fact instanceof Restraint restraint) {
      return DecisionKey.of(restraint.eviction());
    } else if (fact instanceof CapRank rank) {
      return DecisionKey.of(rank.eviction());
    } else if (fact instanceof WaivedCap waived) {
      return DecisionKey.of(waived.cap().eviction());
    } else if (fact instanceof Advisory advisory) {
      return keyOf(advisory.restraint());
    } else if (fact instanceof AdvisoryTaintHold advisory) {
      return keyOf(advisory.hold());
    } else if (fact instanceof Spell spell) {
      return DecisionKey.of(spell.target());
    } else if (fact instanceof Tainted tainted) {
      return DecisionKey.of(tainted.target());
    } else if (fact instanceof StandingWish wish) {
      return DecisionKey.of(wish.target());
    } else if (fact instanceof AcceptedWish wish) {
      return DecisionKey.of(wish.target());
    } else if (fact instanceof TaintHold hold) {
      return DecisionKey.of(hold.wish().target());
    }
    return null;
  }
}
