package io.taintwise.service;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.ConformanceCase;
import io.taintwise.testing.Fixtures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded changes to a service, made of the objects of the recorded cases. */
final class RandomTraffic {
  static final List<Sources> REVISIONS =
      List.of(
          Sources.BUILT_IN_ONLY,
          new Sources(
              true,
              List.of(
                  Fixtures.file(
                      "mine.drl",
                      "rule \"mine\" when Condition(type == \"DiskPressure\", status == \"True\", $t : target) then insertLogical(TaintWish.add($t, \"disk\", NO_EXECUTE, \"full\")); end")),
              List.of()));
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

  private static final Map<String, List<String>> POOL =
      RECORDED.stream()
          .collect(
              groupingBy(
                  each -> each.get("kind").asText(),
                  TreeMap::new,
                  Collectors.mapping(JsonNode::toString, Collectors.toList())));

  private final Random random;
  private final List<String> kinds = new ArrayList<>(POOL.keySet());

  RandomTraffic(Random random) {
    this.random = random;
    kinds.addAll(Collections.nCopies(4, "Node"));
    kinds.addAll(Collections.nCopies(4, "Pod"));
    kinds.addAll(Collections.nCopies(2, "Cluster"));
  }

  String ownPolicy() {
    return pick(OWN_POLICIES);
  }

  /** Renames targets, so that objects from different cases meet and replace each other. */
  String object() {
    JsonNode object = Fixtures.json(pick(POOL.get(pick(kinds))));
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

  <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
