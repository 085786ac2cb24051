package io.taintwise.engine.placement;

import java.util.HashMap;
import java.util.Map;

/** How many of something each node has. Most nodes have none. */
final class NodeCounts {
  /** Takes a node's number and its count. */
  interface Visitor {
    void visit(int node, int count);
  }

  private final Map<Integer, Integer> counts = new HashMap<>(4);

  /** Adds to the counts under a key, and drops them once they are empty. */
  static <K> void add(Map<K, NodeCounts> all, K key, int node, int change) {
    NodeCounts own = all.computeIfAbsent(key, first -> new NodeCounts());
    own.add(node, change);
    if (own.isEmpty()) {
      all.remove(key);
    }
  }

  void add(int node, int change) {
    counts.merge(node, change, (one, other) -> one + other == 0 ? null : one + other);
  }

  boolean isEmpty() {
    return counts.isEmpty();
  }

  void forEach(Visitor visitor) {
    counts.forEach(visitor::visit);
  }
}
