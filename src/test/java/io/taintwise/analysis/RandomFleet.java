package io.taintwise.analysis;

import io.taintwise.simulation.Simulation;
import io.taintwise.testing.Fixtures;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A small seeded fleet with tight room, constraints, budgets and some trouble under way. */
final class RandomFleet {
  private static final List<String> CONSTRAINTS =
      List.of(
          "priority: 0",
          "priority: 0",
          "topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: APP}}}]",
          "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: APP}}}]}}",
          "nodeSelector: {topology.kubernetes.io/zone: z0}");

  final List<String> nodes;
  final int cpus;

  /** Each pod asks for one cpu, and is named APPLICATION-NUMBER. */
  final Map<String, String> nodeOfPod = new TreeMap<>();

  final Map<String, Integer> maxUnavailable = new HashMap<>();
  private final StringBuilder text = new StringBuilder();

  RandomFleet(long seed, boolean troubled) {
    Random random = new Random(seed);
    nodes = IntStream.range(0, 4 + random.nextInt(4)).mapToObj(number -> "n" + number).toList();
    cpus = 3 + random.nextInt(4);
    for (String node : nodes) {
      text.append(
          "---\n{apiVersion: v1, kind: Node, metadata: {name: %1$s, labels: {kubernetes.io/hostname: %1$s, topology.kubernetes.io/zone: z%2$d}}, spec: {taints: [%3$s]}, status: {allocatable: {cpu: %4$d, pods: 99}, conditions: [{type: Ready, status: 'True'}]}}\n"
              .formatted(
                  node,
                  nodes.indexOf(node) % 3,
                  troubled && random.nextInt(8) == 0 ? "{key: k, effect: NoExecute}" : "",
                  cpus));
    }
    for (int app = 0; app < 5; app++) {
      addApplication("app" + app, random);
    }
  }

  private void addApplication(String app, Random random) {
    String constraint = CONSTRAINTS.get(random.nextInt(CONSTRAINTS.size())).replace("APP", app);
    String kind = random.nextInt(5) == 0 ? "StatefulSet" : "ReplicaSet";
    String tolerations =
        Fixtures.tolerating("node.kubernetes.io/unreachable", random.nextInt(3) * 150);
    for (int replica = random.nextInt(4); replica >= 0; replica--) {
      String node = nodes.get(random.nextInt(nodes.size()));
      if (Collections.frequency(nodeOfPod.values(), node) < cpus) {
        nodeOfPod.put(app + "-" + replica, node);
        text.append(
            "---\n{apiVersion: v1, kind: Pod, metadata: {name: %1$s-%2$d, labels: {app: %1$s}, ownerReferences: [{kind: %3$s, name: %1$s, uid: %1$s, controller: true}]}, spec: {nodeName: %4$s, tolerations: [%5$s], containers: [{resources: {requests: {cpu: 1}}}], %6$s}}\n"
                .formatted(app, replica, kind, node, tolerations, constraint));
      }
    }
    if (random.nextBoolean()) {
      maxUnavailable.put(app, 1 + random.nextInt(2));
      text.append(
          "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: %1$s}, spec: {maxUnavailable: %2$d, selector: {matchLabels: {app: %1$s}}}}\n"
              .formatted(app, maxUnavailable.get(app)));
    }
  }

  Simulation simulation() {
    return Fixtures.simulation(Fixtures.SHIPPED, text.toString(), Fixtures.NOON);
  }

  String text() {
    return text.toString();
  }
}
