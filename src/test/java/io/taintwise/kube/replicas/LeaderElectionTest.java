package io.taintwise.kube.replicas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiServer;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.MockApiServer;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a Lease that is kept by a mock, and on the test's clock. */
class LeaderElectionTest {
  private final AtomicLong seconds = new AtomicLong();
  private volatile ObjectNode stored = (ObjectNode) Fixtures.json("{\"spec\":{}}");
  private volatile int status = 200;
  private final MockApiServer server =
      new MockApiServer(
          exchange -> {
            if (status == 200 && exchange.getRequestMethod().equals("PATCH")) {
              stored
                  .withObject("/spec")
                  .setAll(
                      (ObjectNode)
                          Fixtures.json(new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                              .get("spec"));
            }
            exchange.getResponseHeaders().add("Retry-After", "500");
            MockApiServer.answer(
                exchange,
                status,
                status == 200
                    ? stored.toString()
                    : "{\"message\":\"namespaces \\\"default\\\" not found\"}");
          });
  private final ApiServer client = server.client();
  private final LeaderElection election =
      new LeaderElection(
          new Lease(client, Ref.parse("Lease/taintwise")),
          () -> TimeUnit.SECONDS.toNanos(seconds.get()));

  @AfterEach
  void close() {
    client.close();
    server.close();
  }

  private boolean leadsAt(long time) {
    seconds.set(time);
    election.step(true);
    return election.isLeading();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2001-01-01T00:00:00.000000Z", "2101-01-01T00:00:00.000000Z"})
  void anothersLeaseRunsOutByOurOwnClockWhateverItsTimesSay(String renewed) {
    stored
        .withObject("/spec")
        .put("holderIdentity", "other")
        .put("leaseDurationSeconds", 15)
        .put("renewTime", renewed);

    assertThat(List.of(leadsAt(0), leadsAt(15), leadsAt(16))).containsExactly(false, false, true);
  }

  @Test
  void aLeaderThatCannotRenewStopsWhileItsWritesCanStillEndInTime() {
    assertThat(leadsAt(0)).isTrue();
    status = 500;

    assertThat(List.of(leadsAt(3), leadsAt(4))).containsExactly(true, false);
  }

  @Test
  void aLeaseThatIsTakenByForceStopsTheNextWrite() {
    leadsAt(0);
    assertThat(election.confirm()).isTrue();
    stored.withObject("/spec").put("holderIdentity", "other");

    assertThat(election.confirm()).isFalse();
  }

  @Test
  void onlyAPauseThatWasAskedOfTheLeaseItselfDelaysItsRenewal() {
    Lease lease = new Lease(client, Ref.parse("Lease/taintwise"));
    status = 429;
    client.get(Ref.node("a"));
    assertThat(List.of(client.isThrottling(), lease.isThrottled())).containsExactly(true, false);
    assertThatThrownBy(lease::read).hasMessageContaining("429");
    assertThat(lease.isThrottled()).isTrue();
  }

  @Test
  void aMissingNamespaceIsReported() {
    status = 404;

    assertThat(leadsAt(0)).isFalse();
    assertThat(election.obstacle()).contains("Lease/default/taintwise", "not found");
  }
}
