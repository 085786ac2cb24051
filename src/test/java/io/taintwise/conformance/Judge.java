package io.taintwise.conformance;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.fact.value.Times;
import io.taintwise.testing.ConformanceCase;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Compares an answer with what a case recorded. */
final class Judge {
  private Judge() {}

  /** Takes the answer of {@code /v1/evaluate}: a result, or an error with its status. */
  static void evaluation(ConformanceCase given, JsonNode result) {
    JsonNode expect = given.expect();
    assertThat(result.path("status").asInt(200))
        .as(result::toString)
        .isEqualTo(expect.has("invalid") ? 422 : 200);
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
      Stream<String> taints = target.get("taints").valueStream().map(Judge::taint);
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
    assertThat(
            result
                .get("placements")
                .valueStream()
                .flatMap(group -> texts(group.get("workloads")).stream()))
        .containsOnlyOnce(workload);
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
