package io.taintwise.engine.placement;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;

/** How many of something each node has. Most nodes have none. */
final class NodeCounts {
  /** Takes a node's number and its count. */
  interface Visitor {
    void visit(int node, int count);
  }

  /** In ascending order, and only those whose count is not zero. */
  private int[] nodes = new int[2];

  private int[] counts = new int[2];
  private int size;

  /** Adds to the counts under a key, and drops them once they are empty. */
  static <K> void add(Map<K, NodeCounts> all, K key, int node, int change) {
    NodeCounts own = all.computeIfAbsent(key, first -> new NodeCounts());
    own.add(node, change);
    if (own.isEmpty()) {
      all.remove(key);
    }
  }

  void add(int node, int change) {
    int at = Arrays.binarySearch(nodes, 0, size, node);
    if (at < 0) {
      at = -at - 1;
      if (size == nodes.length) {
        nodes = Arrays.copyOf(nodes, 2 * size);
        counts = Arrays.copyOf(counts, 2 * size);
      }
      shift(at, at + 1);
      nodes[at] = node;
      counts[at] = 0;
    }
    counts[at] += change;
    if (counts[at] == 0) {
      shift(at + 1, at);
    }
  }

  private void shift(int from, int to) {
    System.arraycopy(nodes, from, nodes, to, size - from);
    System.arraycopy(counts, from, counts, to, size - from);
    size += to - from;
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** The nodes whose count is not zero. */
  BitSet nodes() {
    BitSet set = new BitSet();
    forEach((node, count) -> set.set(node));
    return set;
  }

  void forEach(Visitor visitor) {
    for (int at = 0; at < size; at++) {
      visitor.visit(nodes[at], counts[at]);
    }
  }
}
