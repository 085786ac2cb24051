package io.taintwise.service;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Result;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.ConformanceCase;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.TestService;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever happened on the way, the standing result is that of a fresh session with the same
 * objects and memory, and so is that of the simulation that follows it and is rolled back.
 */
class IncrementalEqualsFreshTest {
  private static final String ON_READY =
      "addOnConditions: [{conditionType: Ready, operator: NotIn, statusValues: ['True']}],"
          + " removeOnConditions: [{conditionType: Ready, operator: In, statusValues: ['True']}], taints: [{key: down, effect: NoExecute}]";
  private static final List<JsonNode> RECORDED =
      ConformanceCase.all().stream()
          .filter(each -> !each.expect().has("invalid"))
          .flatMap(each -> each.objects().stream())
          .toList();

  /** No recorded case has taintwise's own kinds. Those of one name replace each other. */
  private static final List<String> OWN_POLICIES =
      Stream.of(
              "kind: TaintPolicy, metadata: {name: t}, spec: {targetKind: Node, addAfter: 2m, removeAfter: 1m, maxTainted: 40%, "
                  + ON_READY
                  + "}",
              "kind: TaintPolicy, metadata: {name: t}, spec: {targetKind: Node, " + ON_READY + "}",
              "kind: TaintPolicy, metadata: {name: c}, spec: {targetKind: Cluster, addAfter: 1m, maxTainted: 1, "
                  + ON_READY
                  + "}",
              "kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 2, per: 3m, respectDisruptionBudgets: true}",
              "kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true, haltAboveUnhealthy: 55%}",
              "kind: EvictionGuard, metadata: {name: g}, spec: {windows: [{from: '10:20', to: '11:00'}]}",
              "kind: EvictionExemption, metadata: {name: e}, spec: {taints: ['node.kubernetes.io/*'], expires: '2026-03-01T10:45:00Z'}")
          .map(policy -> "{apiVersion: taintwise/v1alpha1, " + policy + "}")
          .toList();

  @ParameterizedTest
  @ValueSource(longs = {4, 5})
  void afterAnySequence(long seed, @TempDir Path folder) {
    check(seed, folder);
  }

  static void check(long seed, Path folder) {
    Random random = new Random(seed);
    List<Sources> revisions =
        List.of(
            Sources.BUILT_IN_ONLY,
            new Sources(
                true,
                List.of(
                    Fixtures.file(
                        "mine.drl",
                        "rule \"mine\" when Condition(type == \"DiskPressure\", status == \"True\", $t : target) then insertLogical(TaintWish.add($t, \"disk\", NO_EXECUTE, \"full\")); end")),
                List.of()));
    Map<String, List<String>> pool =
        RECORDED.stream()
            .collect(
                groupingBy(
                    each -> each.get("kind").asText(),
                    TreeMap::new,
                    Collectors.mapping(JsonNode::toString, Collectors.toList())));
    List<String> kinds = new ArrayList<>(pool.keySet());
    kinds.addAll(Collections.nCopies(4, "Node"));
    kinds.addAll(Collections.nCopies(4, "Pod"));
    kinds.addAll(Collections.nCopies(2, "Cluster"));
    try (TestService service = new TestService(folder)) {
      service.options =
          new RunOptions(
              false,
              Duration.ofMinutes(5),
              seed % 2 == 0 ? Duration.ofMinutes(30) : null,
              List.of());
      Set<Action> seen = new HashSet<>();
      for (int step = 0; step < 400; step++) {
        int dice = random.nextInt(100);
        List<Ref> held =
            service
                .service()
                .fleet()
                .readObjects(objects -> objects.keySet().stream().sorted().toList());
        if (dice < 5 && seed > 3) {
          service.post(pick(OWN_POLICIES, random));
        } else if (dice < 70 || held.isEmpty()) {
          service.post(onFewTargets(pick(pool.get(pick(kinds, random)), random), random));
        } else if (dice < 82) {
          service.delete(pick(held, random).toString());
        } else if (dice < 97) {
          service.now = service.now.plusSeconds(random.nextInt(200));
        } else if (dice < 99) {
          assertThat(service.reload(pick(revisions, random))).isEmpty();
        } else {
          String before = Fixtures.rendered(service.result());
          service.stop();
          assertThat(Fixtures.rendered(service.result()))
              .as("restart at step " + step)
              .isEqualTo(before);
        }
        Result standing = service.result();
        standing.decisions().forEach(each -> seen.add(each.action()));
        try (Evaluation fresh =
            service
                .service()
                .fleet()
                .read(Evaluation::snapshot)
                .open(service.service().fleet().rules())) {
          assertThat(Fixtures.rendered(standing))
              .as("step " + step)
              .isEqualTo(Fixtures.rendered(fresh.result(List.of())));
        }
        if (step % 3 == 0) {
          String supposed = onFewTargets(pick(pool.get(pick(kinds, random)), random), random);
          String followed =
              service.ask(
                  fleet -> {
                    String result = Fixtures.rendered(fleet.state().result(List.of()));
                    Fixtures.input(supposed).objects().values().forEach(fleet::put);
                    held.stream().limit(2).forEach(fleet::remove);
                    fleet.advanceTo(fleet.now().plusSeconds(400));
                    return result;
                  });
          assertThat(followed)
              .as("the simulation at step " + step)
              .isEqualTo(Fixtures.rendered(standing));
        }
        assertThat(service.service().fleet().store().announced().keySet())
            .as("the log at step " + step)
            .isEqualTo(standing.decisions().stream().map(Decision::id).collect(toSet()));
      }
      assertThat(seen).contains(Action.EVICT, Action.ADD_TAINT);
    }
  }

  /** Renames targets, so that objects from different cases meet and replace each other. */
  private static String onFewTargets(String json, Random random) {
    JsonNode object = Fixtures.json(json);
    Supplier<String> name = () -> "t" + random.nextInt(5);
    if (List.of("Node", "Cluster").contains(object.get("kind").asText())) {
      object.withObject("/metadata").put("name", name.get()).remove("uid");
    }
    if (object.path("spec").has("nodeName")) {
      object.withObject("/spec").put("nodeName", name.get());
    }
    object
        .path("spec")
        .path("clusters")
        .forEach(cluster -> ((ObjectNode) cluster).put("name", name.get()));
    return object.toString();
  }

  private static <T> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
