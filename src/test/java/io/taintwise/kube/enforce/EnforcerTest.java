package io.taintwise.kube.enforce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiServer;
import io.taintwise.kube.watch.Watches;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.MockApiServer;
import io.taintwise.testing.Served;
import io.taintwise.testing.TestService;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is written to a mock that has a tainted node with a pod, and a node under pressure. */
class EnforcerTest {
  private static final String NODE =
      """
      {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a", "resourceVersion": "7"},
       "spec": {"taints": [{"key": "k", "effect": "NoExecute"}]},
       "status": {"conditions": [{"type": "Ready", "status": "True"}]}}""";
  private static final String PRESSED =
      """
      {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "b", "resourceVersion": "8"},
       "status": {"conditions": [{"type": "Ready", "status": "True"}, {"type": "DiskPressure", "status": "True"}]}}""";
  private static final String POD =
      """
      {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p", "namespace": "shop", "uid": "first"},
       "spec": {"nodeName": "a"}}""";
  private static final String EVICTION = "/api/v1/namespaces/shop/pods/p/eviction";
  private static final String EVENTS = "/api/v1/namespaces/shop/events";

  @TempDir Path folder;
  private final JsonNode lease = Fixtures.json("{\"spec\": {}}");
  private final Map<String, JsonNode> written = new ConcurrentHashMap<>();
  private int evictionStatus = 201;

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    if (String.valueOf(exchange.getRequestURI().getQuery()).contains("watch=")) {
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().flush();
    } else if (path.contains("/leases/")) {
      new ObjectMapper().readerForUpdating(lease).readValue(body.isEmpty() ? "{}" : body);
      MockApiServer.answer(exchange, 200, lease.toString());
    } else if (body.isEmpty()) {
      MockApiServer.answer(exchange, path.startsWith("/apis") ? 404 : 200, objectAt(path));
    } else {
      written.put(path, Fixtures.json(body));
      MockApiServer.answer(exchange, path.equals(EVICTION) ? evictionStatus : 200, "{}");
    }
  }

  private static String objectAt(String path) {
    String list = "{\"apiVersion\": \"v1\", \"kind\": \"List\", \"metadata\": {}, \"items\": [";
    return switch (path) {
      case "/api/v1/nodes" -> list + NODE + "," + PRESSED + "]}";
      case "/api/v1/pods" -> list + POD + "]}";
      case "/api/v1/nodes/a" -> NODE;
      case "/api/v1/namespaces/shop/pods/p" -> POD;
      default -> "{\"resources\": [{\"name\": \"nodes\"}, {\"name\": \"pods\"}]}";
    };
  }

  private void enforcing(String... awaited) {
    try (MockApiServer server = new MockApiServer(this::answer);
        ApiServer client = server.client();
        TestService service = new TestService(folder);
        BackgroundThreads background = new BackgroundThreads()) {
      Watches watches = new Watches(client, background);
      watches.start(service.service());
      Served.eventually(() -> assertThat(watches.doubt()).isEmpty());
      Enforcer.Mandate all =
          new Enforcer.Mandate(Set.of(EnforceMode.values()), Duration.ZERO, Ref.parse("Lease/l"));
      new Enforcer(client, service.service(), watches, all, InstantSource.system())
          .start(background);
      Served.eventually(() -> assertThat(written).containsKeys(awaited));
    }
  }

  @Test
  void eachWriteIsLockedToTheObjectThatItWasDecidedOn() {
    enforcing(EVICTION, "/api/v1/nodes/b", EVENTS);

    assertThat(written.get(EVICTION).at("/deleteOptions/preconditions/uid").asText())
        .isEqualTo("first");
    JsonNode patch = written.get("/api/v1/nodes/b");
    assertThat(patch.at("/metadata/resourceVersion").asText()).isEqualTo("8");
    assertThat(patch.at("/spec/taints/0/key").asText()).endsWith("disk-pressure");
  }

  @Test
  void aRefusedEvictionIsReportedOnItsPod() {
    evictionStatus = 403;

    enforcing(EVENTS);

    JsonNode event = written.get(EVENTS);
    assertThat(event.path("reason").asText()).isEqualTo("TaintEvictionFailed");
    assertThat(event.path("message").asText()).isEqualTo("no permission to create pods/eviction");
  }
}
