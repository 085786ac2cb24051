package io.taintwise.kube.enforce;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.simulation.Simulation;
import io.taintwise.testing.Fixtures;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PendingActionsTest {
  @Test
  void whatANeighbourDecidesIsLeftToIt() {
    String fleet =
        Fixtures.node("a", "{key: karpenter.sh/disrupted, effect: NoSchedule}")
                .replace("metadata: {", "metadata: {labels: {karpenter.sh/nodepool: main}, ")
            + Fixtures.pod("p", "a", "")
            + """
        ---
        apiVersion: readiness.node.x-k8s.io/v1alpha1
        kind: NodeReadinessRule
        metadata: {name: net}
        spec:
          enforcementMode: continuous
          nodeSelector: {matchLabels: {karpenter.sh/nodepool: main}}
          conditions: [{type: example.com/Net, requiredStatus: "True"}]
          taint: {key: readiness.k8s.io/net, effect: NoSchedule}
        """;
    try (Simulation fleetNow =
        Fixtures.simulation(Fixtures.SHIPPED, fleet, Instant.parse("2026-03-01T12:00:00Z"))) {
      PendingActions all = new PendingActions(Set.of(EnforceMode.values()), kind -> true);
      assertThat(fleetNow.state().decisions())
          .extracting(each -> each.origin().by())
          .contains("karpenter", "node-readiness-controller");
      assertThat(all.taintChanges(fleetNow.state())).isEmpty();
      assertThat(all.evictions(fleetNow.state())).isEmpty();
    }
  }
}
