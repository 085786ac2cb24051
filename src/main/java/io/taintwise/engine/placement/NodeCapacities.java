package io.taintwise.engine.placement;

import io.taintwise.fact.scheduling.Supply;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How much of each resource the rules say that each node has, in thousandths of a unit. */
final class NodeCapacities {
  static final long UNLIMITED = Long.MAX_VALUE / 2;

  private final TargetTable nodes;
  private final List<Supply> stated;
  private final Map<String, long[]> byResource = new HashMap<>();

  NodeCapacities(TargetTable nodes, List<Supply> stated) {
    this.nodes = nodes;
    this.stated = stated.stream().filter(supply -> nodes.numberOf(supply.node()) >= 0).toList();
  }

  long[] of(String resource) {
    return byResource.computeIfAbsent(resource, this::counted);
  }

  private long[] counted(String resource) {
    long[] amounts = new long[nodes.size()];
    Arrays.fill(amounts, UNLIMITED);
    BitSet listed = new BitSet();
    for (Supply supply : stated) {
      int node = nodes.numberOf(supply.node());
      if (supply.amounts().has(resource)) {
        long amount = supply.amounts().counted().thousandths().getOrDefault(resource, 0L);
        amounts[node] = listed.get(node) ? Math.min(amounts[node], amount) : amount;
        listed.set(node);
      } else if (!listed.get(node)) {
        amounts[node] = 0;
      }
    }
    return amounts;
  }
}
