package io.taintwise.conformance;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.testing.ConformanceCase;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Compares the answers of {@code where} and {@code plan} with what a real scheduler did. */
final class LandingJudge {
  private LandingJudge() {}

  static void judge(
      ConformanceCase given,
      Function<String, JsonNode> where,
      Function<List<String>, JsonNode> plan) {
    if (given.expect().has("where")) {
      given
          .expect()
          .get("where")
          .forEachEntry(
              (workload, expect) -> where(given, workload, expect, where.apply(workload)));
    } else {
      List<String> taints = texts(given.plan().get("taint"));
      drain(
          given,
          taints.stream().map(each -> each.split("=", -1)[0]).collect(toSet()),
          plan.apply(taints));
    }
  }

  private static void where(
      ConformanceCase given, String workload, JsonNode expect, JsonNode answer) {
    String kind = workload.startsWith("Pod/") ? "Node" : "Cluster";
    List<String> feasible = texts(expect.get("feasible"));
    assertThat(texts(answer.get("feasible"))).as("%s: %s", workload, answer).isEqualTo(feasible);
    assertThat(
            answer
                .get("refused")
                .valueStream()
                .filter(
                    each ->
                        !each.get("rule").asText().isEmpty()
                            && !each.get("reason").asText().isEmpty())
                .flatMap(each -> texts(each.get("targets")).stream()))
        .containsExactlyInAnyOrderElementsOf(
            given.objects().stream()
                .filter(each -> each.get("kind").asText().equals(kind))
                .map(each -> kind + "/" + each.at("/metadata/name").asText())
                .filter(each -> !feasible.contains(each))
                .toList());
    if (expect.has("landing")) {
      assertThat(answer.get("landing"))
          .as("%s: %s", workload, answer.get("message"))
          .isEqualTo(expect.get("landing"));
    } else {
      assertThat(targets(answer)).hasSize(Math.min(1, feasible.size())).isSubsetOf(feasible);
    }
  }

  private static void drain(ConformanceCase given, Set<String> drained, JsonNode plan) {
    Map<String, String> owners =
        given.objects().stream()
            .filter(
                each ->
                    each.get("kind").asText().equals("Pod")
                        && drained.contains("Node/" + each.at("/spec/nodeName").asText()))
            .map(each -> each.get("metadata"))
            .collect(
                toMap(
                    each ->
                        "Pod/" + each.get("namespace").asText() + "/" + each.get("name").asText(),
                    each ->
                        each.at("/ownerReferences/0/kind").asText()
                            + "/"
                            + each.get("namespace").asText()
                            + "/"
                            + each.at("/ownerReferences/0/name").asText()));
    List<JsonNode> landings = plan.get("landings").valueStream().toList();
    assertThat(landings.stream().map(each -> each.get("workload").asText()))
        .containsExactlyInAnyOrderElementsOf(owners.keySet());
    assertThat(landings.stream().flatMap(each -> targets(each).stream()))
        .noneMatch(drained::contains);
    Map<String, Integer> pending =
        landings.stream()
            .collect(
                toMap(
                    each -> owners.get(each.get("workload").asText()),
                    each -> targets(each).isEmpty() ? 1 : 0,
                    Integer::sum));
    assertThat(pending)
        .isEqualTo(
            given
                .expect()
                .get("leftPending")
                .propertyStream()
                .collect(toMap(Map.Entry::getKey, each -> each.getValue().asInt())));
  }

  private static List<String> targets(JsonNode answer) {
    return answer.get("landing").propertyStream().map(Map.Entry::getKey).toList();
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }
}
