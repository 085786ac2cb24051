package io.taintwise.rulebook.differential;

import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.testing.Fixtures;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A small fleet and a time, as plain maps. A fact's fields have the text that a rule reads them by.
 */
final class World {
  private static final long NOON = Fixtures.NOON.getEpochSecond();

  final Map<Ref, Map<String, Object>> objects = new TreeMap<>();
  Instant now = Fixtures.NOON;
  private final Map<Ref, String> manifests = new TreeMap<>();

  static World of(Random random) {
    World world = new World();
    IntStream.range(0, 10).forEach(each -> world.change(random));
    world.now = world.now.plusSeconds(600L * (random.nextInt(6) - 3));
    return world;
  }

  World copy() {
    World copy = new World();
    copy.objects.putAll(objects);
    copy.manifests.putAll(manifests);
    copy.now = now;
    return copy;
  }

  ManifestObject read(Ref ref) {
    return Fixtures.input(manifests.get(ref)).objects().get(ref);
  }

  /** Adds, replaces or removes one object, and returns its reference. */
  Ref change(Random random) {
    boolean isPod = random.nextInt(3) > 0;
    Ref ref =
        isPod ? new Ref("Pod", "shop", "p" + random.nextInt(5)) : Ref.node("n" + random.nextInt(3));
    if (random.nextInt(4) == 0) {
      objects.remove(ref);
      return ref;
    }
    Map<String, Object> fields = new HashMap<>();
    String tier = random.nextInt(4) == 0 ? null : "t" + random.nextInt(2);
    long cpu = 250L * random.nextInt(9);
    boolean flag = random.nextBoolean();
    fields.putAll(Map.of("type", ref.kind(), "name", ref.name(), "ref", ref.toString()));
    fields.put("labels[\"tier\"]", tier);
    String head =
        "{apiVersion: v1, kind: %s, metadata: {name: %s, %slabels: {%s}}, "
            .formatted(
                ref.kind(),
                ref.name(),
                isPod ? "namespace: shop, " : "",
                tier == null ? "" : "tier: " + tier);
    if (isPod) {
      String node = random.nextInt(5) == 0 ? null : "n" + random.nextInt(3);
      Integer priority = random.nextInt(5) == 0 ? null : random.nextInt(7) - 2;
      Long start = random.nextInt(5) == 0 ? null : NOON + 600L * (random.nextInt(13) - 9);
      fields.put("node", node == null ? null : "Node/" + node);
      fields.put("node!.name", node);
      fields.put("priority", priority == null ? null : Ratio.of(priority));
      fields.put("startTime", start == null ? null : Ratio.of(start));
      fields.putAll(
          Map.of("requests[\"cpu\"]", Ratio.of(cpu, 1000), "ready", flag && node != null));
      manifests.put(
          ref,
          head
              + "spec: {nodeName: %s, priority: %s, containers: [{name: c, resources: {requests: {cpu: %dm}}}]}, status: {phase: Running, startTime: %s, conditions: [{type: Ready, status: '%s'}]}}"
                  .formatted(
                      node,
                      priority,
                      cpu,
                      start == null ? null : "'" + Instant.ofEpochSecond(start) + "'",
                      flag ? "True" : "False"));
    } else {
      fields.putAll(Map.of("allocatable[\"cpu\"]", Ratio.of(cpu, 1000), "unschedulable", flag));
      manifests.put(
          ref,
          head
              + "spec: {unschedulable: %s}, status: {allocatable: {cpu: %dm}}}"
                  .formatted(flag, cpu));
    }
    objects.put(ref, fields);
    return ref;
  }

  /** The facts of this type, with those that {@link RuleGenerator#PRELUDE} derives. */
  List<Map<String, Object>> facts(String type) {
    return switch (type) {
      case "Clock" -> List.of(Map.of("now", Ratio.of(now.toEpochMilli(), 1000)));
      case "Load" ->
          facts("Node").stream()
              .map(
                  node ->
                      Map.of(
                          "type",
                          "Load",
                          "node",
                          node.get("ref"),
                          "pods",
                          Ratio.of(
                              facts("Pod").stream()
                                  .filter(pod -> node.get("ref").equals(pod.get("node")))
                                  .count())))
              .toList();
      default -> objects.values().stream().filter(fact -> fact.get("type").equals(type)).toList();
    };
  }
}
