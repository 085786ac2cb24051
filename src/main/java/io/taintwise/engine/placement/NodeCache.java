package io.taintwise.engine.placement;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Caches per-node results, such as scores and resource shortfalls, that depend only on what the
 * node holds. Placing a pod changes one node, so only that one is computed again for the next pod
 * of the same size.
 */
final class NodeCache {
  private static final int MOST_NUMBERS = 4_000_000;

  /** One formula's results. The caller must not change them. */
  final class Results {
    final long[] byNode = new long[changed.length];
    final BitSet positive = new BitSet();
    private final IntToLongFunction formula;
    private long asOf = -changed.length;

    private Results(IntToLongFunction formula) {
      this.formula = formula;
    }

    private void update(int node) {
      byNode[node] = formula.applyAsLong(node);
      positive.set(node, byNode[node] > 0);
    }
  }

  private final Map<Object, Results> entries = new HashMap<>();

  /** The nodes of the latest changes, as a ring. */
  private final int[] changed;

  private long changes;

  NodeCache(int nodes) {
    changed = new int[nodes];
  }

  void touch(int node) {
    changed[(int) (changes++ % changed.length)] = node;
  }

  void clear() {
    entries.clear();
  }

  /** Equal keys must come with equal formulas. */
  Results get(Object key, Supplier<IntToLongFunction> formula) {
    if ((long) entries.size() * changed.length > MOST_NUMBERS) {
      clear();
    }
    Results results = entries.computeIfAbsent(key, first -> new Results(formula.get()));
    if (changes - results.asOf >= changed.length) {
      IntStream.range(0, changed.length).forEach(results::update);
    } else {
      for (long each = results.asOf; each < changes; each++) {
        results.update(changed[(int) (each % changed.length)]);
      }
    }
    results.asOf = changes;
    return results;
  }
}
