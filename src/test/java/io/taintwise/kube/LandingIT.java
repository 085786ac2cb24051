package io.taintwise.kube;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.fact.value.Ref;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Packaged;
import io.taintwise.testing.Served;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A plan against the real scheduler and controllers. */
@Tag("live")
class LandingIT {
  private static final String DEPLOYMENT =
      """
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: %1$s, namespace: shop}
      spec:
        replicas: %2$d
        selector: {matchLabels: {app: %1$s}}
        template:
          metadata: {labels: {app: %1$s}}
          spec: {automountServiceAccountToken: false, containers: [{name: c, image: none, resources: {requests: {cpu: %3$d}}}], %4$s}
      """;

  private static ControlPlane plane;

  @BeforeAll
  static void start(@TempDir Path folder) {
    plane = new ControlPlane(folder, true, "deploy/watch");
    Served.eventually(() -> plane.get("serviceaccount", "default"));
  }

  @AfterAll
  static void stop() {
    plane.close();
  }

  @Test
  void asManyPodsStayPendingAsThePlanSaid(@TempDir Path folder) {
    for (String name : List.of("a", "b", "c")) {
      plane.addNode(name, "zone: " + name);
      plane.setStatus(
          "node", name, "{\"allocatable\":{\"cpu\":\"3\",\"memory\":\"8Gi\",\"pods\":\"20\"}}");
      Served.eventually(() -> assertThat(plane.taints("node", name)).isEmpty());
    }
    String peers = "topologyKey: zone, labelSelector: {matchLabels: {app: %s}}";
    plane.apply(
        DEPLOYMENT.formatted("large", 9, 1, "")
            + DEPLOYMENT.formatted(
                "spread",
                6,
                0,
                "topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, "
                    + peers.formatted("spread")
                    + "}]")
            + DEPLOYMENT.formatted(
                "apart",
                3,
                0,
                "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{"
                    + peers.formatted("apart")
                    + "}]}}")
            + DEPLOYMENT.formatted("free", 6, 0, ""));
    Served.eventually(
        () -> assertThat(living().filter(pod -> pod.get("spec").has("nodeName"))).hasSize(24));
    JsonNode plan =
        Packaged.run(
                folder,
                "plan",
                "--kubeconfig",
                plane.kubeconfig(),
                "--taint",
                "Node/a=drain:NoExecute",
                "-o",
                "json")
            .json();
    List<String> predicted =
        plan.get("landings")
            .valueStream()
            .filter(each -> each.get("landing").isEmpty())
            .map(each -> Ref.parse(each.get("workload").asText()).name().split("-", -1)[0])
            .toList();
    assertThat(predicted)
        .containsExactlyInAnyOrder("large", "large", "large", "spread", "spread", "apart");
    plane.kubectl("taint", "node", "a", "drain:NoExecute");
    Served.eventually(
        () -> {
          List<JsonNode> pods = living().toList();
          assertThat(pods)
              .hasSize(24)
              .noneMatch(pod -> pod.at("/spec/nodeName").asText().equals("a"));
          assertThat(pods.stream().filter(pod -> !pod.get("spec").has("nodeName")))
              .allMatch(
                  pod -> pod.at("/status/conditions/0/reason").asText().equals("Unschedulable"))
              .map(pod -> pod.at("/metadata/labels/app").asText())
              .containsExactlyInAnyOrderElementsOf(predicted);
        });
  }

  @Test
  void volumesAreWatchedWhereRbacAllowsAndMissedAloudWhereNot(@TempDir Path folder) {
    plane.apply(
        "---\n{apiVersion: v1, kind: PersistentVolume, metadata: {name: pv}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /pv}}}");
    try (Served served = new Served(folder, "--kubeconfig", plane.kubeconfig()).ready()) {
      assertThat(served.get("/v1/facts/PersistentVolume/pv").status()).isEqualTo(200);
    }
    plane.kubectl("create", "serviceaccount", "earlier", "-n", "taintwise");
    plane.kubectl(
        "create",
        "clusterrolebinding",
        "earlier",
        "--clusterrole=earlier",
        "--serviceaccount=taintwise:earlier");
    plane.apply(
        "---\n"
            + Fixtures.read(Path.of("deploy/watch/cluster-role.yaml"))
                .replace("taintwise-watch", "earlier")
                .replace(" persistentvolumes,", "")
                .replace("runtimeclasses", "none"));
    try (Served served =
        new Served(folder, "--kubeconfig", plane.kubeconfigOf("earlier")).ready()) {
      assertThat(served.log())
          .contains("no permission to list persistentvolumes", "runtimeclasses");
      assertThat(served.get("/v1/decisions").status()).isEqualTo(200);
    }
  }

  private static Stream<JsonNode> living() {
    return plane
        .list("pods")
        .valueStream()
        .filter(pod -> pod.at("/metadata/namespace").asText().equals("shop"))
        .filter(pod -> !pod.get("metadata").has("deletionTimestamp"));
  }
}
