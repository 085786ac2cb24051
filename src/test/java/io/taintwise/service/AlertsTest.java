package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.service.alerts.AlertWriter;
import io.taintwise.service.state.FactWriter;
import io.taintwise.testing.TestService;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertsTest {
  static final String POLICY =
      """
      ---
      apiVersion: taintwise/v1alpha1
      kind: TaintPolicy
      metadata: {name: disks}
      spec:
        targetKind: Node
        addAfter: 2m
        addOnConditions: [{conditionType: DiskFailing, operator: In, statusValues: ["True"]}]
        removeOnConditions: [{conditionType: DiskFailing, operator: In, statusValues: ["False"]}]
        taints: [{key: disk, effect: NoSchedule}]
      """;

  @TempDir Path folder;

  private static AlertWriter.Receipt alert(TestService service, String status, String labels) {
    String body =
        "{version: '4', alerts: [{status: %s, labels: {%s}, startsAt: '%s', endsAt: '0001-01-01T00:00:00Z'}]}"
            .formatted(status, labels, service.now);
    return service
        .service()
        .alerts()
        .submit("body", new ByteArrayInputStream(body.getBytes(UTF_8)));
  }

  @Test
  void anAlertTaintsAfterTheDelayAndOutlivesARestartAndAReplacement() {
    try (TestService service = new TestService(folder)) {
      service.post(node("a", "") + POLICY);
      alert(service, "firing", "alertname: DiskFailing, node: a, device: sda");
      alert(service.at("1m"), "firing", "alertname: DiskFailing, node: a, device: sdb");
      service.stop();
      service.put(node("a", "") + POLICY, new FactWriter.Scope(List.of(), "", false));
      assertThat(service.at("1m59s").decisions()).containsExactly("Hold a");
      assertThat(service.at("2m").decisions()).containsExactly("AddTaint a");

      alert(service, "resolved", "alertname: DiskFailing, node: a, device: sda");
      assertThat(service.result().targets().get(0).taints()).hasSize(1);
      alert(service, "resolved", "alertname: DiskFailing, node: a, device: sdb");
      assertThat(service.decisions()).isEmpty();

      service.at("25h").service().alerts().tidy();
      assertThat(service.service().fleet().<Integer>readObjects(Map::size)).isEqualTo(3);
    }
  }

  @Test
  void oneThatIsNeverResolvedKeepsItsTaintAndIsWarnedOf() {
    try (TestService service = new TestService(folder)) {
      service.post(node("a", "") + POLICY);
      alert(service, "firing", "alertname: DiskFailing, node: a");
      service.at("3m");
      assertThat(service.at("24h").decisions()).containsExactly("AddTaint a");
      assertThat(service.result().warnings())
          .singleElement()
          .asString()
          .contains("neither resolved nor sent again");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "alertname: X, node: z, cluster: east | Node/z, which is not among",
        "alertname: X | neither the label node nor",
        "alertname: Ready, node: a | reports itself"
      })
  void oneThatCannotBePlacedIsReportedAndChangesNothing(String labels, String warning) {
    try (TestService service = new TestService(folder)) {
      service.post(
          node("a", "")
              + "---\n{apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: east}}\n");
      assertThat(alert(service, "firing", labels).warnings())
          .singleElement()
          .asString()
          .contains(warning);
      assertThat(service.service().fleet().<Integer>readObjects(Map::size)).isEqualTo(2);
    }
  }

  @Test
  void theLabelCanBeSetAndABadBodyIsRefused() {
    try (TestService service = new TestService(folder)) {
      service.connections =
          new Connections(
              new AlertWriter.Options("instance", "cluster", Duration.ofHours(1)),
              null,
              null,
              event -> true);
      service.post(node("a", ""));
      assertThat(alert(service, "firing", "alertname: X, instance: 'a:9100'").accepted()).isOne();
      assertThatThrownBy(() -> alert(service, "pending", "alertname: X"))
          .hasMessageContaining("body:1: alerts[0].status");
    }
  }
}
