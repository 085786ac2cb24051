package io.taintwise.engine;

import static io.taintwise.testing.Fixtures.NOON;
import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.fact.policy.RunOptions;
import io.taintwise.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;

class CapSlotsTest {
  private static final String FLEET =
      node("a", "{key: k, effect: NoExecute}")
          + node("b", "")
          + pod("p", "a", "")
          + pod("q", "a", "")
          + "---\n{apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1, per: 10m}}\n";

  @Test
  void aSlotCountsFromWhenItsEvictionIsCarriedOut() {
    try (Evaluation evaluation = new Evaluation(Fixtures.SHIPPED, RunOptions.oneShot(false))) {
      Fixtures.input(FLEET).objects().values().forEach(evaluation::put);
      evaluation.decide(NOON);
      List<Decision> decisions = evaluation.decisions().sorted().toList();
      assertThat(decisions).extracting(Decision::action).containsExactly(Action.EVICT, Action.HOLD);

      assertThat(evaluation.carryOut(decisions.get(1), NOON.plusSeconds(540))).isFalse();
      assertThat(evaluation.carryOut(decisions.get(0), NOON.plusSeconds(540))).isTrue();
      evaluation.remove(decisions.get(0).subject());
      evaluation.decide(NOON.plusSeconds(600));
      assertThat(evaluation.decisions())
          .extracting(Decision::until)
          .containsExactly(NOON.plusSeconds(1140));
    }
  }
}
