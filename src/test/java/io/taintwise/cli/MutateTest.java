package io.taintwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MutateTest {
  private static final String TEST =
      """
      name: old nodes
      given:
        - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {age: old, pool: gpu}}}
        - {apiVersion: v1, kind: Node, metadata: {name: b, labels: {age: new, pool: gpu}}}
      steps: [{expect: {added: [Node/a]}}]
      """;

  @Test
  void aSlipInATestsOwnRulesNamesItsLine(@TempDir Path folder) {
    Path test =
        Fixtures.write(
            folder.resolve("a.test.yaml"),
            TEST + "rules: |\n  rule \"a\"\n  when Node(nmae == \"a\")\n  then end\n");
    assertThat(Run.of("test", test).out()).contains("a.test.yaml:8:", "`name`");
  }

  @Test
  void listsTheConstraintThatNoTestNeeds(@TempDir Path rules) {
    Fixtures.write(rules.resolve("mine.test.yaml"), TEST);
    assertThat(Run.of("test", "--rules", rules, "--mutate").err()).contains("nothing to mutate");
    Fixtures.write(
        rules.resolve("mine.drl"),
        """
        rule "mine"
        when
            Node(labels["age"] == "old",
                labels["pool"] == "gpu", $node : ref)
        then
            insertLogical(TaintWish.add($node, "old", NO_SCHEDULE, "it is"));
        end
        """);
    Run run = Run.of("test", rules, "--rules", rules, "--min-noticed", "76");
    assertThat(run.out())
        .contains(
            "noticed 3 of 4 changes (75%)",
            "mine.drl:4: mine: `labels[\"pool\"] == \"gpu\"` can be dropped");
    assertThat(run.status()).isEqualTo(1);
    assertThat(Run.of("test", rules, "--rules", rules, "--min-noticed", "75").status()).isZero();
  }
}
