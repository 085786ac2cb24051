package io.taintwise.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.engine.Evaluation;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.manifest.CompleteInput;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.report.ProblemJson;
import io.taintwise.testing.ConformanceCase;
import io.taintwise.testing.Fixtures;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Replays every recorded case in this process. */
class ConformanceTest {
  @TestFactory
  Stream<DynamicTest> agreesWithUpstream() {
    return ConformanceCase.all().stream()
        .map(each -> dynamicTest(each.id(), () -> Judge.evaluation(each, evaluate(each))));
  }

  @Test
  void aWorkloadThatIsMissingFromThePlacementsFailsItsCase() {
    ConformanceCase unblocked =
        ConformanceCase.all().stream()
            .filter(
                each ->
                    !each.expect().path("blocked").isEmpty()
                        && each.expect().get("blocked").valueStream().allMatch(JsonNode::isEmpty))
            .findFirst()
            .orElseThrow();
    JsonNode answer = evaluate(unblocked);
    answer.withObject("").putArray("placements");
    assertThatThrownBy(() -> Judge.evaluation(unblocked, answer))
        .isInstanceOf(AssertionError.class);
  }

  private static JsonNode evaluate(ConformanceCase given) {
    try {
      Input input =
          CompleteInput.finish(
              new ManifestReader()
                  .read("case", ConformanceCase.asList(given.objects()).getBytes(UTF_8)),
              Fixtures.SHIPPED::settings);
      return Fixtures.json(
          Fixtures.rendered(
              Evaluation.once(Fixtures.SHIPPED, input, RunOptions.oneShot(false), given.now())));
    } catch (Refusal refusal) {
      return Fixtures.json(
          Json.text(
              Map.of(
                  "status",
                  refusal.why().httpStatus(),
                  "errors",
                  ProblemJson.all(refusal.problems()))));
    }
  }
}
