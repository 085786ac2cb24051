package io.taintwise.http;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static io.taintwise.testing.Fixtures.tolerating;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.testing.PostgresServer;
import io.taintwise.testing.Served;
import io.taintwise.testing.Walkthrough;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two packaged replicas on a real PostgreSQL, while one is killed and the database restarts. */
@Tag("postgres")
class ReplicasIT {
  private static final int CAP = 5;

  @Test
  void thePageIsTrue(@TempDir Path folder) throws IOException {
    try (PostgresServer postgres = new PostgresServer()) {
      new Walkthrough(folder)
          .replacing("postgresql://taintwise@db.example.com:5432/fleet", postgres.newUrl())
          .follow(Walkthrough.NEEDS_A_DATABASE);
    }
  }

  @Test
  void nothingAcknowledgedIsLostNoDeadlineMovesAndNoCapIsExceeded(@TempDir Path folder) {
    Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    AtomicBoolean writing = new AtomicBoolean(true);
    ExecutorService clients = Executors.newCachedThreadPool();
    try (PostgresServer postgres = new PostgresServer()) {
      String url = postgres.newUrl();
      try (Served one = new Served(folder, "--database", url);
          Served other = new Served(folder, "--database", url).ready()) {
        one.ready()
            .post(
                "/v1/facts",
                node("a", "{key: k, effect: NoExecute}")
                    + pod("patient", "a", tolerating("k", 86_400))
                    + "---\n{apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: "
                    + CAP
                    + ", per: 1h}}\n");
        String deadline = deadlineOn(other);
        List<CompletableFuture<Void>> writers =
            IntStream.range(0, 4)
                .mapToObj(
                    client ->
                        CompletableFuture.runAsync(
                            () ->
                                write(
                                    client % 2 == 0 ? one : other,
                                    "p" + client + "-",
                                    writing,
                                    acknowledged),
                            clients))
                .toList();

        awaitMore(acknowledged);
        one.kill();
        awaitMore(acknowledged);
        postgres.kill();
        Served.eventually(() -> assertThat(other.get("/q/health/ready").status()).isEqualTo(503));
        assertThat(other.get("/v1/status").body())
            .contains("storage")
            .doesNotContain(PostgresServer.PASSWORD);
        postgres.start();
        awaitMore(acknowledged);
        writing.set(false);
        writers.forEach(CompletableFuture::join);

        try (Served third = new Served(folder, "--database", url).ready()) {
          for (Served replica : List.of(other, third)) {
            assertThat(
                    replica
                        .get("/v1/decisions")
                        .json()
                        .get("decisions")
                        .findValuesAsText("workload"))
                .containsAll(acknowledged);
            assertThat(deadlineOn(replica)).isEqualTo(deadline);
            assertThat(replica.get("/v1/events?type=due").json().get("events")).hasSize(CAP);
            assertThat(replica.log()).doesNotContain(PostgresServer.PASSWORD);
          }
          JsonNode made = third.get("/v1/events?type=made&limit=10000").json().get("events");
          assertThat(made.findValuesAsText("id")).doesNotHaveDuplicates();
          assertThat(other.get("/v1/events?type=made&limit=10000").json().get("events"))
              .isEqualTo(made);
        }
      }
    } finally {
      writing.set(false);
      clients.shutdown();
    }
  }

  private static String deadlineOn(Served replica) {
    return replica
        .get("/v1/decisions?name=patient")
        .json()
        .at("/decisions/0")
        .required("at")
        .asText();
  }

  private static void awaitMore(Set<String> acknowledged) {
    int before = acknowledged.size();
    Served.eventually(() -> assertThat(acknowledged.size()).isGreaterThan(before + 100));
  }

  private static void write(
      Served replica, String prefix, AtomicBoolean writing, Set<String> acknowledged) {
    try {
      for (int number = 0; writing.get(); number++) {
        if (replica.post("/v1/facts", pod(prefix + number, "a", "")).status() == 200) {
          acknowledged.add("Pod/shop/" + prefix + number);
        }
      }
    } catch (UncheckedIOException killed) {
      // This client's replica is gone.
    }
  }
}
