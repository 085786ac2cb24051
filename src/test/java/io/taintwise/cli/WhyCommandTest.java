package io.taintwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Run;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhyCommandTest {
  private static final String FAILED_CLUSTER =
      """
      {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}, status: {conditions: [{type: Ready, status: "False"}]}}
      """;

  private static Run why(String input, String reference, Object... more) {
    return Run.withInput(
        input,
        Stream.concat(Stream.of("why", reference, "--now", Fixtures.NOON), Stream.of(more))
            .toArray());
  }

  @Test
  void followsTheChainFromAConditionToTheDeadline() {
    String input =
        FAILED_CLUSTER.replace("name: east", "name: east, labels: {taintwise/managed: 'true'}")
            + Fixtures.read(Path.of("examples/4-eviction.yaml"))
                .replaceFirst("(?s).*?---", "---")
                .replace("outage", "taintwise/outage");
    JsonNode steps =
        why(input, "ResourceBinding/shop/web", "-o", "json").json().at("/decisions/0/steps");
    assertThat(steps.findValuesAsText("rule"))
        .containsSubsequence(
            "add-taints-when-policy-matches",
            "pick-first-matching-toleration",
            "evict-when-toleration-ends");
    assertThat(steps.toString())
        .contains("Ready=False", "ClusterTaintPolicy/managed-cluster-outage", "12:05:00");
    assertThat(steps)
        .allSatisfy(
            step ->
                assertThat(
                        Fixtures.read(Path.of("rules", step.get("file").asText()))
                            .lines()
                            .toList()
                            .get(step.get("line").asInt() - 1))
                    .isEqualTo("rule \"%s\"", step.get("rule").asText()));
  }

  @Test
  void saysWhichSelectorKeptAPolicyAway() {
    assertThat(why(FAILED_CLUSTER, "Cluster/east").out())
        .contains(
            "Why not:",
            "NoExecute",
            "ClusterTaintPolicy/managed-cluster-outage",
            "taintwise/managed");
  }

  @Test
  void coversAnAuthorsRule(@TempDir Path rules) {
    Fixtures.write(
        rules.resolve("mine.drl"),
        "\nrule \"mine\" when $e : Eviction() then insertLogical(Keep.of($e, \"not today\")); end");
    assertThat(
            why(
                    Fixtures.node("a", "{key: k, effect: NoExecute}") + Fixtures.pod("p", "a", ""),
                    "Pod/shop/p",
                    "--rules",
                    rules)
                .out())
        .contains("Keep (advisory) on Node/a", "not today", "mine.drl:2");
  }

  @Test
  void suggestsTheNearReference() {
    Run run = why(FAILED_CLUSTER, "Cluster/eats");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("Cluster/east");
  }
}
