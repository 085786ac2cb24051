package io.taintwise.kube;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Served;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Acting on a real API server, under the shipped RBAC and with no stock controller. */
@Tag("live")
class EnforceIT {
  private static final String DESCHEDULER =
      """
      apiVersion: descheduler/v1alpha2
      kind: DeschedulerPolicy
      nodeSelector: deschedule=true
      profiles:
        - name: taints
          pluginConfig: [{name: RemovePodsViolatingNodeTaints, args: {excludedTaints: [excluded]}}]
          plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
      """;
  private static final String POLICIES =
      """
      apiVersion: policy.karmada.io/v1alpha1
      kind: ClusterTaintPolicy
      metadata: {name: outage}
      spec:
        addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["False"]}]
        taints: [{key: outage, effect: NoExecute}]
      ---
      apiVersion: policy.taintwise.io/v1alpha1
      kind: TaintPolicy
      metadata: {name: broken}
      spec:
        targetKind: Node
        addOnConditions: [{conditionType: Broken, operator: In, statusValues: ["True"]}]
        removeOnConditions: [{conditionType: Mended, operator: In, statusValues: ["True"]}]
        taints: [{key: broken, effect: NoSchedule}]
      """;

  private static ControlPlane plane;
  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path home) {
    plane = new ControlPlane(home, false, "deploy/enforce");
    plane.kubectl("apply", "-f", "src/test/resources/live/karmada-stand-ins.yaml");
    plane.kubectl("wait", "--for=condition=Established", "crd", "--all");
    plane.apply(POLICIES);
  }

  @AfterAll
  static void stop() {
    plane.close();
  }

  private Served serve(String name, String duties) {
    Fixtures.write(folder.resolve(name).resolve("policies/descheduler.yaml"), DESCHEDULER);
    return new Served(folder.resolve(name), "--kubeconfig", plane.kubeconfig(), "--enforce", duties)
        .ready();
  }

  private Served leader(String duties) {
    Served served = serve("leader", duties);
    Served.eventually(
        () -> assertThat(served.get("/q/metrics").body()).contains("taintwise_leading 1"));
    return served;
  }

  private static void failCluster(String name, int toleratedSeconds) {
    plane.apply(
        """
        apiVersion: work.karmada.io/v1alpha2
        kind: ResourceBinding
        metadata:
          name: %1$s
          namespace: shop
          annotations:
            policy.karmada.io/applied-placement: '{"clusterTolerations":[{"key":"outage","operator":"Exists","tolerationSeconds":%2$d}]}'
        spec: {clusters: [{name: %1$s, replicas: 3}, {name: other, replicas: 2}], placement: {}}
        ---
        {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: %1$s}, status: {conditions: [{type: Ready, status: "False"}]}}
        """
            .formatted(name, toleratedSeconds));
    Served.eventually(() -> assertThat(plane.taints("cluster", name)).containsExactly("outage"));
  }

  private static Instant taintedAt(String cluster) {
    return Instant.parse(plane.get("cluster", cluster).at("/spec/taints/0/timeAdded").asText());
  }

  private static JsonNode events(Served served, String query) {
    return served.get("/v1/events?" + query).json().get("events");
  }

  private static Instant awaitEviction(Served served, String binding) {
    String query = "type=acted&workload=ResourceBinding/shop/" + binding;
    Served.eventually(() -> assertThat(events(served, query)).hasSize(1));
    return Instant.parse(events(served, query).get(0).get("time").asText());
  }

  @Test
  void aNewClusterIsTaintedAndItsBindingEvictedAfterItsToleration() {
    try (Served served = leader("taints,karmada-evictions")) {
      failCluster("east", 4);
      assertThat(awaitEviction(served, "east")).isAfterOrEqualTo(taintedAt("east").plusSeconds(4));
      assertThat(plane.get("resourcebinding", "east").get("spec"))
          .isEqualTo(
              Fixtures.json(
                  """
          {"placement": {}, "clusters": [{"name": "other", "replicas": 2}], "gracefulEvictionTasks": [
            {"fromCluster": "east", "purgeMode": "Gracefully", "reason": "TaintUntolerated", "producer": "TaintManager", "replicas": 3}]}"""));
      assertThat(plane.list("events"))
          .anySatisfy(
              event ->
                  assertThat(
                          List.of(
                              event.get("reason").asText(),
                              event.get("message").asText(),
                              event.at("/source/component").asText()))
                      .containsExactly(
                          "TaintClusterSucceed",
                          "Update Cluster(east) with taints(cluster now has taints([{Key:outage,Effect:NoExecute}])) succeed",
                          "cluster-taint-policy-controller"));
      assertThat(events(served, "type=acted&action=AddTaint&target=Cluster/east")).hasSize(1);
      assertThat(served.get("/q/metrics").body())
          .contains("taintwise_actions_total{action=\"Evict\",result=\"done\"} 1");
    }
  }

  @Test
  void aPodOnANewlyTaintedNodeIsEvictedUnlessExcludedOrBudgeted() {
    Stream.of("sick", "fenced", "spare").forEach(name -> plane.addNode(name, "deschedule: 'true'"));
    plane.kubectl("taint", "node", "fenced", "excluded:NoSchedule");
    plane.addPod("plain", "sick", "");
    plane.addPod("budgeted", "sick", "");
    plane.addPod("excluded", "fenced", "");
    plane.kubectl(
        "create",
        "poddisruptionbudget",
        "budget",
        "-n",
        "shop",
        "--selector=app=budgeted",
        "--min-available=1");
    plane.setStatus("poddisruptionbudget", "budget", budgetStatus(0));
    try (Served served = leader("taints,deschedule")) {
      plane.setConditions("sick", "Broken");
      Served.eventually(() -> assertThat(plane.evictedAt("plain")).isPresent());
      Served.eventually(
          () ->
              assertThat(
                      events(served, "type=action-failed&workload=Pod/shop/budgeted")
                          .findValuesAsText("result"))
                  .contains("deferred"));
      assertThat(List.of(plane.evictedAt("budgeted"), plane.evictedAt("excluded")))
          .allMatch(Optional::isEmpty);
      // Admission put the first one there, and it is the stock controller's to remove.
      assertThat(plane.taints("node", "sick"))
          .containsExactly("node.kubernetes.io/not-ready", "broken");

      plane.setStatus("poddisruptionbudget", "budget", budgetStatus(1));
      Served.eventually(() -> assertThat(plane.evictedAt("budgeted")).isPresent());
    }
  }

  private static String budgetStatus(int allowed) {
    return "{\"observedGeneration\":1,\"disruptionsAllowed\":%d,\"currentHealthy\":%d,\"desiredHealthy\":1,\"expectedPods\":2}"
        .formatted(allowed, allowed + 1);
  }

  @Test
  void aTaintThatWasNotWrittenEvictsNobodyUntilItIs() {
    Stream.of("down", "up-1", "up-2").forEach(name -> plane.addNode(name, ""));
    plane.addPod("stranded", "down", Fixtures.tolerating("node.kubernetes.io/not-ready", 0));
    plane.addPod("witness", "up-1", "");
    plane.setStatus("node", "down", "{\"conditions\":[{\"type\":\"Ready\",\"status\":\"False\"}]}");
    try (Served served = leader("taints,pod-evictions")) {
      assertThat(served.get("/v1/decisions?due=true&target=Node/down").json().get("total").asInt())
          .isEqualTo(1);
      plane.kubectl("taint", "node", "up-1", "real:NoExecute");
      Served.eventually(() -> assertThat(plane.evictedAt("witness")).isPresent());
      assertThat(plane.evictedAt("stranded")).isEmpty();
    }
    try (Served served = leader("condition-taints,pod-evictions")) {
      Served.eventually(
          () -> assertThat(events(served, "type=acted&workload=Pod/shop/stranded")).hasSize(1));
      assertThat(plane.get("node", "down").at("/spec/taints").findValuesAsText("effect"))
          .containsExactly("NoSchedule", "NoExecute");
    }
  }

  @Test
  void anotherWritersTaintsAllSurvive() {
    plane.addNode("busy", "");
    plane.kubectl("taint", "node", "busy", "first:NoSchedule");
    List<String> theirs = IntStream.range(0, 100).mapToObj(index -> "theirs-" + index).toList();
    try (Served served = leader("taints")) {
      CompletableFuture<Void> other =
          CompletableFuture.runAsync(
              () ->
                  theirs.forEach(
                      key ->
                          plane.kubectl(
                              "patch",
                              "node",
                              "busy",
                              "--type=json",
                              "-p",
                              "[{\"op\":\"add\",\"path\":\"/spec/taints/-\",\"value\":{\"key\":\""
                                  + key
                                  + "\",\"effect\":\"NoSchedule\"}}]")));
      for (boolean broken = true; !other.isDone(); broken = !broken) {
        boolean expected = broken;
        plane.setConditions("busy", broken ? "Broken" : "Mended");
        Served.eventually(
            () -> assertThat(plane.taints("node", "busy").contains("broken")).isEqualTo(expected));
      }
      other.join();
      assertThat(plane.taints("node", "busy")).containsAll(theirs);
      assertThat(events(served, "type=acted&target=Node/busy").size()).isGreaterThan(1);
    }
  }

  @Test
  void aNewLeaderContinuesTheCountdown() {
    try (Served first = leader("taints,karmada-evictions");
        Served second = serve("follower", "taints,karmada-evictions")) {
      failCluster("west", 15);
      Served.eventually(
          () ->
              assertThat(
                      second
                          .get("/v1/decisions?action=Evict&target=Cluster/west")
                          .json()
                          .get("total")
                          .asInt())
                  .isEqualTo(1));
      assertThat(events(second, "type=acted")).isEmpty();
      assertThat(events(first, "type=acted&action=Evict&target=Cluster/west")).isEmpty();
      first.kill();

      Instant deadline = taintedAt("west").plusSeconds(15);
      assertThat(awaitEviction(second, "west")).isBetween(deadline, deadline.plusSeconds(15));
      assertThat(plane.get("resourcebinding", "west").at("/spec/gracefulEvictionTasks")).hasSize(1);
    }
  }

  @Test
  void afterAnApiServerRestartTheFactsEqualWhatItLists() {
    plane.addNode("doomed", "");
    try (Served served = leader("taints")) {
      Runnable startAgain = plane.killApiServer();
      Served.eventually(() -> assertThat(served.get("/v1/decisions").status()).isEqualTo(503));
      startAgain.run();
      plane.kubectl("delete", "node", "doomed");
      plane.addNode("born", "");
      plane.setConditions("born", "Broken");

      Served.eventually(() -> assertThat(plane.taints("node", "born")).contains("broken"));
      for (String kind : List.of("Node", "Pod", "Cluster", "TaintPolicy")) {
        Served.eventually(
            () ->
                assertThat(
                        served
                            .get("/v1/facts?kind=" + kind)
                            .json()
                            .findValuesAsText("resourceVersion"))
                    .containsExactlyInAnyOrderElementsOf(
                        plane.list(kind).findValuesAsText("resourceVersion")));
      }
    }
  }
}
