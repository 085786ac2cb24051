package io.taintwise.analysis;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.analysis.replay.Incident;
import io.taintwise.analysis.replay.Replay;
import io.taintwise.fact.value.Ref;
import io.taintwise.report.Json;
import io.taintwise.report.Terminal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.history.Past;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.TestService;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
  private TestService service;
  private Past.Recorded recorded;

  @BeforeEach
  void recordAnIncident(@TempDir Path folder) {
    service = new TestService(folder);
    service.post(
        node("a", "")
            + node("b", "")
            + pod("p", "a", Fixtures.tolerating("k", 60))
            + pod("q", "a", ""));
    service.at("1m").post(node("a", "{key: k, effect: NoExecute}"));
    service.at("2m5s").delete("Pod/shop/p");
    service.at("3m");
    recorded =
        service.service().past().record(TestService.TEN, service.now, ProgressListener.UNHEARD);
  }

  @AfterEach
  void close() {
    recorded.file().close();
    service.close();
  }

  private Incident.Saved save(String subject) {
    return Incident.save(
        recorded.file(), Ref.parse(subject), any -> Fixtures.SHIPPED, ProgressListener.UNHEARD);
  }

  @Test
  void theTextTellsEachKindOfDifference() {
    String text =
        """
        rule "keep" when $e : Eviction(workload.name == "q") then insertLogical(Keep.of($e, "it is busy")); end
        rule "wait" when $e : Exposed(workload.name == "p") then insertLogical(TolerationTime.of($e, Duration.ofMinutes(10), "slow")); end
        rule "spread" when GivenTaint(key == "k") then insertLogical(TaintWish.add(Ref.node("b"), "near", NO_SCHEDULE, "a is down")); end
        """;
    RuleSet rules =
        Fixtures.RULEBOOK.load(
            new Sources(true, List.of(Fixtures.file("new.drl", text)), List.of()));
    Replay replay =
        Replay.of(recorded.file(), recorded.outcomes(), any -> rules, ProgressListener.UNHEARD);

    assertThat(Terminal.captured(replay::print))
        .contains(
            "1 added, 1 moved, 1 spared.",
            "because it is busy",
            "near:NoSchedule",
            "a is down [spread]")
        .containsPattern("moved from \\S+T10:02:00Z");
    assertThat(replay.summary().evictionsAdded()).isZero();
  }

  @Test
  void aSavedTestHasTheChangesAndWhatIsExpectedOfThem() {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Json.yaml(text, save("Pod/shop/p").test());

    assertThat(text.toString(UTF_8))
        .containsSubsequence("given:", "steps:", "apply:", "coming:", "evicted:", "delete:");
  }

  @Test
  void noTestIsSavedOfAnObjectThatNothingHappenedTo() {
    assertThatThrownBy(() -> save("Node/b"))
        .hasMessageStartingWith("nothing was decided about Node/b from ");
  }
}
