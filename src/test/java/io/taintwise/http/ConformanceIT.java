package io.taintwise.http;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.fact.Times;
import io.taintwise.testing.ConformanceCase;
import io.taintwise.testing.Served;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Replays every recorded case against the packaged server. */
class ConformanceIT {
  private static Served server;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server = new Served(folder).ready();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @TestFactory
  Stream<DynamicTest> agreesWithUpstream() {
    List<ConformanceCase> cases = ConformanceCase.all();
    assertThat(cases).hasSize(2042);
    return cases.stream().map(each -> dynamicTest(each.id(), () -> judge(each)));
  }

  private static void judge(ConformanceCase given) {
    Served.Answer answer =
        server.post("/v1/evaluate?now=" + given.now(), ConformanceCase.asList(given.objects()));
    JsonNode expect = given.expect();
    JsonNode result = answer.json();
    assertThat(answer.status()).as(answer.body()).isEqualTo(expect.has("invalid") ? 422 : 200);
    if (expect.has("invalid")) {
      assertThat(result.get("errors").findValuesAsText("field"))
          .anySatisfy(
              field -> assertThat(field).containsIgnoringCase(expect.get("invalid").asText()));
      return;
    }
    assertThat(result.get("decisions"))
        .allSatisfy(
            each ->
                assertThat(List.of(each.path("rule").asText(), each.path("reason").asText()))
                    .doesNotContain(""));
    judgeTargets(expect, result);
    expect
        .path("blocked")
        .forEachEntry(
            (workload, targets) ->
                assertThat(blocked(result, workload))
                    .as(workload)
                    .isEqualTo(
                        targets
                            .propertyStream()
                            .collect(toMap(Map.Entry::getKey, each -> each.getValue().asText()))));
    judgeEvictions(
        given,
        result
            .get("decisions")
            .valueStream()
            .filter(each -> each.get("action").asText().equals("Evict"))
            .toList());
  }

  private static void judgeTargets(JsonNode expect, JsonNode result) {
    if (expect.has("taints")) {
      assertThat(result.get("targets")).hasSize(expect.get("taints").size());
    }
    for (JsonNode target : result.get("targets")) {
      String ref = target.get("target").asText();
      Stream<String> taints = target.get("taints").valueStream().map(ConformanceIT::taint);
      if (expect.has("taints")) {
        assertThat((ref.startsWith("Node/") ? taints.sorted() : taints).toList())
            .as(ref)
            .isEqualTo(texts(expect.get("taints").get(ref)));
      }
      if (expect.path("messages").has(ref)) {
        assertThat(target.get("message").asText())
            .isEqualTo(expect.get("messages").get(ref).asText());
      }
    }
  }

  private static void judgeEvictions(ConformanceCase given, List<JsonNode> evicted) {
    JsonNode expect = given.expect();
    Function<JsonNode, String> written =
        each ->
            each.get("workload").asText()
                + " "
                + each.get("target").asText()
                + " "
                + Times.later(given.now(), Instant.parse(each.get("at").asText()))
                + " "
                + each.path("purgeMode").asText();
    if (expect.has("evictions")) {
      assertThat(evicted.stream().map(written))
          .containsExactlyInAnyOrderElementsOf(
              expect.get("evictions").valueStream().map(written).toList());
    }
    if (expect.has("evictionCount")) {
      assertThat(evicted.stream().map(each -> each.get("workload").asText()))
          .hasSize(expect.get("evictionCount").asInt())
          .doesNotHaveDuplicates()
          .isSubsetOf(texts(expect.get("evictionsAmong")));
    }
  }

  private static Map<String, String> blocked(JsonNode result, String workload) {
    Map<String, String> blocked = new HashMap<>();
    result
        .get("placements")
        .valueStream()
        .filter(group -> texts(group.get("workloads")).contains(workload))
        .flatMap(group -> group.get("blocked").valueStream())
        .forEach(
            block ->
                texts(block.get("targets"))
                    .forEach(target -> blocked.put(target, taint(block.get("taint")))));
    return blocked;
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }

  private static String taint(JsonNode taint) {
    return taint.get("key").asText()
        + (taint.has("value") ? "=" + taint.get("value").asText() : "")
        + ":"
        + taint.get("effect").asText();
  }
}
