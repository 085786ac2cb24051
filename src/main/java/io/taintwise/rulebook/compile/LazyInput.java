package io.taintwise.rulebook.compile;

import java.util.ArrayList;
import java.util.List;
import org.drools.core.common.InternalFactHandle;
import org.drools.core.common.InternalWorkingMemory;
import org.drools.core.common.PropagationContext;
import org.drools.core.common.ReteEvaluator;
import org.drools.core.reteoo.AlphaNode;
import org.drools.core.reteoo.ObjectSink;
import org.drools.core.reteoo.ObjectSource;
import org.drools.core.reteoo.SingleObjectSinkAdapter;
import org.drools.core.reteoo.TupleImpl;
import org.jspecify.annotations.Nullable;

/**
 * Keeps facts from a pattern until the pattern before it has had a fact, and then hands over all
 * that the session holds. Until then no match can reach the pattern, so no answer changes. Drools
 * would spend over 100 bytes on each fact for each pattern, even in a rule that never runs.
 */
// Networks are never serialized.
@SuppressWarnings("serial")
final class LazyInput extends AlphaNode {
  /** Where a session's environment has its {@link State}s, by the number of each input. */
  static final String STATES = "taintwise.inputs";

  /** One input in one session. */
  static final class State {
    private boolean open;
    private boolean turnedAway;
    private boolean passed;

    /** Facts up to this one may have been handed over before their own turn came. */
    private long lastHandedOver = -1;
  }

  private final int number;
  private final ObjectSink pattern;
  private final boolean waits;
  private final List<LazyInput> followers = new ArrayList<>();

  /** Goes between a pattern and the source of its facts. With no {@code leader} it is open. */
  LazyInput(int number, ObjectSource facts, ObjectSink pattern, @Nullable LazyInput leader) {
    this.number = number;
    this.pattern = pattern;
    waits = leader != null;
    if (leader != null) {
      leader.followers.add(this);
    }
    source = facts;
    partitionId = pattern.getPartitionId();
    sink = new SingleObjectSinkAdapter(pattern);
  }

  @Override
  public void assertObject(
      InternalFactHandle fact, PropagationContext context, ReteEvaluator session) {
    State state = stateIn(session);
    if (waits && !state.open) {
      state.turnedAway = true;
    } else if (fact.getId() > state.lastHandedOver || !has(fact)) {
      pattern.assertObject(fact, context, session);
      if (!state.passed) {
        state.passed = true;
        followers.forEach(each -> each.open(context, session));
      }
    }
  }

  private void open(PropagationContext context, ReteEvaluator session) {
    State state = stateIn(session);
    state.open = true;
    if (state.turnedAway) {
      List<Held> held = new ArrayList<>();
      source.updateSink(new Collector(held), context, (InternalWorkingMemory) session);
      // Drools' store has them in an order that differs from run to run.
      held.sort(null);
      for (Held each : held) {
        assertObject(each.fact(), context, session);
      }
      state.lastHandedOver = held.isEmpty() ? -1 : held.get(held.size() - 1).id();
    }
  }

  @SuppressWarnings("ReferenceEquality") // Drools' nodes are equal if they could be shared.
  private boolean has(InternalFactHandle fact) {
    TupleImpl tuple = fact.getFirstRightTuple();
    while (tuple != null && tuple.getSink() != pattern) {
      tuple = tuple.getHandleNext();
    }
    return tuple != null;
  }

  private State stateIn(ReteEvaluator session) {
    @Nullable State[] states =
        (State[]) ((InternalWorkingMemory) session).getEnvironment().get(STATES);
    State state = states[number];
    if (state == null) {
      state = new State();
      states[number] = state;
    }
    return state;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this;
  }

  /** With its own copy of the id, so that sorting does not jump all over the heap. */
  private record Held(long id, InternalFactHandle fact) implements Comparable<Held> {
    @Override
    public int compareTo(Held other) {
      return Long.compare(id, other.id);
    }
  }

  private static final class Collector extends AlphaNode {
    private final List<Held> facts;

    Collector(List<Held> facts) {
      this.facts = facts;
    }

    @Override
    public void assertObject(
        InternalFactHandle fact, PropagationContext context, ReteEvaluator session) {
      facts.add(new Held(fact.getId(), fact));
    }
  }
}
