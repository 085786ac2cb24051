package io.taintwise.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Limits;
import io.taintwise.problem.Refusal;
import io.taintwise.testing.Fixtures;
import java.io.ByteArrayInputStream;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Negative numbers and overlong lists. */
class NumbersAndLengthsTest {
  private static String object(String apiVersion, String kind, String fields) {
    return "{apiVersion: %s, kind: %s, metadata: {name: a}, %s}"
        .formatted(apiVersion, kind, fields);
  }

  private static ManifestObject stored(Readers readers, String yaml) {
    ManifestReader reader = readers.open();
    reader.readStored(
        "store", new ByteArrayInputStream(Documents.whole("", yaml.getBytes(UTF_8)).get(0).json()));
    return reader.finish().objects().values().iterator().next();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v1 | Pod | spec: {containers: [{resources: {requests: {cpu: -1}}}]} | requests.cpu
          v1 | Pod | spec: {nodeName: b, initContainers: [{resources: {limits: {memory: -1Gi}}}]} | limits.memory
          v1 | Pod | spec: {resources: {limits: {cpu: -0.1m}}} | spec.resources.limits.cpu
          v1 | Pod | spec: {overhead: {cpu: -1}} | overhead.cpu
          v1 | Pod | spec: {topologySpreadConstraints: [{topologyKey: z, maxSkew: -1}]} | maxSkew
          v1 | Node | status: {allocatable: {pods: -1}} | allocatable.pods
          v1 | Node | status: {capacity: {pods: -1}} | capacity.pods
          apps/v1 | Deployment | spec: {replicas: -1} | replicas
          apps/v1 | ReplicaSet | spec: {template: {spec: {containers: [{resources: {requests: {cpu: -1}}}]}}} | requests.cpu
          batch/v1 | CronJob | spec: {jobTemplate: {spec: {parallelism: -1}}} | parallelism
          node.k8s.io/v1 | RuntimeClass | overhead: {podFixed: {cpu: -1}} | podFixed.cpu
          policy/v1 | PodDisruptionBudget | spec: {minAvailable: -5%} | minAvailable
          policy.karmada.io/v1alpha1 | PropagationPolicy | spec: {placement: {spreadConstraints: [{minGroups: -1}]}} | minGroups
          """)
  void whatAnApiServerRefusesIsAnErrorUnlessItWasStored(
      String apiVersion, String kind, String fields, String field) {
    String yaml = object(apiVersion, kind, fields);
    Readers readers = new Readers();
    assertThat(stored(readers, yaml).warnings())
        .singleElement()
        .asString()
        .contains(field + ": must not be negative; it is ignored");
    assertThatThrownBy(() -> readers.open().read("new.yaml", yaml.getBytes(UTF_8)).finish())
        .hasMessageStartingWith("new.yaml:1: " + kind)
        .hasMessageEndingWith(field + ": must not be negative");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          work.karmada.io/v1alpha2 | ResourceBinding | spec: {replicaRequirements: {resourceRequest: {cpu: -1}}}
          work.karmada.io/v1alpha2 | ResourceBinding | spec: {replicas: -1}
          cluster.karmada.io/v1alpha1 | Cluster | status: {resourceSummary: {allocated: {cpu: -1}}}
          argoproj.io/v1alpha1 | Rollout | spec: {replicas: -1, template: {}}
          """)
  void whatOneCanServeIsAWarning(String apiVersion, String kind, String fields) {
    assertThat(Fixtures.input(object(apiVersion, kind, fields)).objects().values())
        .flatMap(ManifestObject::warnings)
        .singleElement()
        .asString()
        .contains("it is ignored");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v1 | Node | spec: {taints: [%s]} | {key: k%d, effect: NoExecute}
          v1 | Node | status: {conditions: [%s]} | {type: C%d, status: "True"}
          v1 | Pod | spec: {tolerations: [%s]} | {key: k%d}
          work.karmada.io/v1alpha2 | ResourceBinding | spec: {placement: {clusterTolerations: [%s]}} | {key: k%d}
          policy.karmada.io/v1alpha1 | ClusterTaintPolicy | spec: {taints: [%s]} | {key: k%d, effect: NoExecute}
          """)
  void aListPastTheLimitIsRefusedUnlessItWasStored(
      String apiVersion, String kind, String fields, String entry) {
    String full =
        IntStream.range(0, Limits.MATCHED_ENTRIES).mapToObj(entry::formatted).collect(joining(","));
    assertThat(Fixtures.input(object(apiVersion, kind, fields.formatted(full))).objects())
        .hasSize(1);

    String past = object(apiVersion, kind, fields.formatted(full + "," + entry.formatted(9999)));
    Readers readers = new Readers();
    assertThat(stored(readers, past).warnings())
        .singleElement()
        .asString()
        .contains("the limit is 500");
    assertThatThrownBy(() -> readers.open().read("new.yaml", past.getBytes(UTF_8)).finish())
        .hasMessageContaining("has 501")
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.why()).isEqualTo(Refusal.Cause.TOO_LARGE));
  }
}
