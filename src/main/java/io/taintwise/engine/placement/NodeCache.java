package io.taintwise.engine.placement;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;

/**
 * Caches per-node results, such as scores and resource shortfalls, that depend only on what the
 * node holds. Placing a pod changes one node, so only that one is computed again for the next pod
 * of the same size.
 */
final class NodeCache {
  private static final int MOST_NUMBERS = 4_000_000;

  private static final class Entry {
    private final long[] numbers;
    private final BitSet positive = new BitSet();
    private final IntToLongFunction formula;
    private long asOf = -1;

    Entry(int nodes, IntToLongFunction formula) {
      numbers = new long[nodes];
      this.formula = formula;
    }

    void update(int node) {
      numbers[node] = formula.applyAsLong(node);
      positive.set(node, numbers[node] > 0);
    }
  }

  private final int nodes;
  private final Occupancy occupancy;
  private final Map<Object, Entry> entries = new HashMap<>();

  NodeCache(TargetTable nodes, Occupancy occupancy) {
    this.nodes = nodes.size();
    this.occupancy = occupancy;
  }

  /**
   * By node. Equal keys must come with equal formulas, and the caller must not change the answer.
   */
  long[] numbers(Object key, Supplier<IntToLongFunction> formula) {
    return current(key, formula).numbers;
  }

  /** The nodes whose number is above zero, on the same terms. */
  BitSet positive(Object key, Supplier<IntToLongFunction> formula) {
    return current(key, formula).positive;
  }

  private Entry current(Object key, Supplier<IntToLongFunction> formula) {
    if ((long) entries.size() * nodes > MOST_NUMBERS) {
      entries.clear();
    }
    Entry entry = entries.computeIfAbsent(key, first -> new Entry(nodes, formula.get()));
    occupancy.forEachChangedSince(entry.asOf, entry::update);
    entry.asOf = occupancy.changes();
    return entry;
  }
}
