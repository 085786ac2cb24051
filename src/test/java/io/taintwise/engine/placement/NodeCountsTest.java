package io.taintwise.engine.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class NodeCountsTest {
  @Test
  void itCountsAsASortedMapWould() {
    Random random = new Random(4);
    NodeCounts counts = new NodeCounts();
    Map<Integer, Integer> expected = new TreeMap<>();
    for (int step = 0; step < 2000; step++) {
      int node = random.nextInt(20);
      int change = expected.containsKey(node) && random.nextInt(3) > 0 ? -1 : 1;
      counts.add(node, change);
      expected.merge(node, change, (old, more) -> old + more == 0 ? null : old + more);

      Map<Integer, Integer> seen = new LinkedHashMap<>();
      counts.forEach(seen::put);
      assertThat(seen).containsExactlyEntriesOf(expected);
      assertThat(counts.isEmpty()).isEqualTo(expected.isEmpty());
    }
  }
}
