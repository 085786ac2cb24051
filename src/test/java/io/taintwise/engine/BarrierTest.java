package io.taintwise.engine;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;

class BarrierTest {
  private static final RuleSet RULES =
      Fixtures.RULEBOOK.load(
          new Sources(
              true,
              List.of(
                  Fixtures.file(
                      "mine.drl",
                      """
      rule "close-b" when Node(name == "b", $n : ref) then insertLogical(Barrier.forAll($n, "b is closed")); end
      rule "keep-p-off-c" when Node(name == "c", $n : ref) Pod(name == "p", $p : ref)
      then insertLogical(Barrier.forWorkload($p, $n, "c is not for p")); end""")),
              List.of()));
  private static final String NODES = node("b", "") + node("c", "");

  @Test
  void blocksEveryWorkloadOrOneWhateverTheyTolerate() {
    assertThat(
            Fixtures.evaluate(RULES, NODES + pod("p", "", "{operator: Exists}") + pod("q", "", ""))
                .placements())
        .extracting(
            each ->
                each.workloads()
                    + " "
                    + each.blocked().stream()
                        .map(one -> one.targets() + " " + one.rule() + ": " + one.reason())
                        .toList())
        .containsExactly(
            "[Pod/shop/p] [[Node/b] close-b: b is closed, [Node/c] keep-p-off-c: c is not for p]",
            "[Pod/shop/q] [[Node/b] close-b: b is closed]");
  }

  @Test
  void aBarredTargetIsNoDestination() {
    String fleet =
        NODES
            + node("a", "{key: k, effect: NoExecute}")
            + pod("p", "a", "")
            + pod("q", "a", "")
            + "---\n{apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}";
    assertThat(Fixtures.evaluate(RULES, fleet).decisions())
        .extracting(each -> each.action() + " " + each.subject().name())
        .containsExactly("Hold p", "Evict q");
  }
}
