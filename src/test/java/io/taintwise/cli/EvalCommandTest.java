package io.taintwise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.manifest.syntax.Documents;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class EvalCommandTest {
  private static final String LONE_FAILED_NODE =
      Fixtures.node("a", "").replace("'True'", "'False'") + Fixtures.pod("p", "a", "");

  @Test
  void theExamplesShowEveryAction() {
    Run run = Run.of("eval", "examples", "--now", Fixtures.NOON, "--strict");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out())
        .contains(
            "AddTaint",
            "RemoveTaint",
            "Evict",
            "Keep",
            "Hold Evict",
            "12:03:00 (in 3m)",
            "5 Cluster",
            "ClusterTaintPolicy/edge-network",
            "may not be placed on");
  }

  @Test
  void aPartialDumpDoesNotPassForAllClear() {
    Run whole = Run.withInput(LONE_FAILED_NODE, "eval", "-", "--strict");
    assertThat(whole.status()).isEqualTo(1);
    assertThat(whole.err()).contains("zone brake", "--partial");
    assertThat(
            Run.withInput(LONE_FAILED_NODE, "eval", "--partial", "-o", "json")
                .json()
                .get("decisions")
                .findValuesAsText("action"))
        .contains("Evict");
  }

  @Test
  void yamlHoldsWhatJsonDoes() {
    String yaml = Run.of("eval", "examples", "--now", Fixtures.NOON, "-o", "yaml").out();
    assertThat(
            Fixtures.json(
                new String(Documents.whole("", yaml.getBytes(UTF_8)).get(0).json(), UTF_8)))
        .isEqualTo(Run.of("eval", "examples", "--now", Fixtures.NOON, "-o", "json").json());
  }

  @Test
  void failuresHaveTheirStatusAndNoOutput() {
    assertThat(
            List.of(
                Run.of("eval", "missing.yaml"),
                Run.of("eval", "examples", "--now", "noon"),
                Run.of("eval", "examples", "--policies", "missing"),
                Run.of("evil"),
                Run.of()))
        .allSatisfy(
            run ->
                assertThat(List.of(run.status(), run.out()))
                    .as(run.err())
                    .isEqualTo(List.of(2, "")));
    Run broken =
        Run.of("eval", "examples", "--rules", "src/test/resources/broken-rules/throws-in-then.drl");
    assertThat(List.of(broken.status(), broken.out())).isEqualTo(List.of(3, ""));
  }

  @Test
  void usersTextCannotDriveTheTerminal() {
    assertThat(
            Run.withInput(Fixtures.node("a", "{key: \"\\e[2J\", effect: NoExecute}"), "eval").err())
        .contains("\\u001b[2J")
        .doesNotContain("\033");
  }
}
