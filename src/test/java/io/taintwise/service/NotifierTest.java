package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.taintwise.engine.Action;
import io.taintwise.service.alerts.AlertWriter;
import io.taintwise.service.notify.Notifier;
import io.taintwise.service.notify.Receiver;
import io.taintwise.service.store.Backup;
import io.taintwise.service.store.DataFolder;
import io.taintwise.service.store.Event;
import io.taintwise.service.store.EventLog;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.TestService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotifierTest {
  private static final String SECRET = "sixteen-characters";

  private final Map<String, String> signatures = new ConcurrentHashMap<>();
  private final List<JsonNode> taken = new CopyOnWriteArrayList<>();
  private volatile int status = 204;
  private HttpServer receiver;
  private TestService service;
  private Path data;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          int answer = exchange.getRequestURI().getPath().equals("/elsewhere") ? 204 : status;
          if (answer == 204) {
            taken.add(Fixtures.json(body));
            signatures.put(body, exchange.getRequestHeaders().getFirst("Taintwise-Signature"));
          }
          exchange.getResponseHeaders().add("Location", "/elsewhere");
          exchange.sendResponseHeaders(answer, -1);
          exchange.close();
        });
    receiver.start();
    data = folder;
    service = new TestService(() -> new DataFolder(data));
    service.connections =
        new Connections(
            AlertWriter.Options.USUAL,
            null,
            new Receiver(
                URI.create("http://127.0.0.1:" + receiver.getAddress().getPort() + "/events"),
                SECRET),
            EventLog.Filter.of(List.of(Event.Type.DUE), List.of(Action.EVICT))::wants);
  }

  @AfterEach
  void stop() {
    service.close();
    receiver.stop(0);
  }

  private Notifier evict(String pod) {
    service.post(node("a", "{key: k, effect: NoExecute}") + pod(pod, "a", ""));
    return deliver();
  }

  private Notifier deliver() {
    service.now = service.now.plusSeconds(60);
    Notifier notifier = service.service().notifier().orElseThrow();
    notifier.step();
    return notifier;
  }

  @Test
  void eventsArriveInOrderAcrossFailuresRedirectsAndARestart() throws Exception {
    evict("p");
    status = 307;
    evict("q");
    status = 500;
    Notifier failing = evict("r");
    assertThat(failing.isFailing()).isTrue();
    assertThat(failing.backlog()).isEqualTo(3);
    assertThat(taken).hasSize(1);

    service.stop();
    status = 204;
    assertThat(deliver().backlog()).isZero();
    assertThat(taken)
        .extracting(each -> each.get("subject").asText())
        .containsExactly("Pod/shop/p", "Pod/shop/q", "Pod/shop/r");
    assertThat(taken)
        .extracting(
            each -> each.get("specversion") + " " + each.get("type") + " " + each.get("source"))
        .containsOnly("\"1.0\" \"io.taintwise.due\" " + taken.get(0).get("source"));
    assertThat(taken.get(0).at("/data/decision/action").asText()).isEqualTo("Evict");
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
    signatures.forEach(
        (body, signature) ->
            assertThat(signature)
                .isEqualTo(
                    "sha256=" + HexFormat.of().formatHex(mac.doFinal(body.getBytes(UTF_8)))));
  }

  @Test
  void afterARestoreAResentEventKeepsItsIdAndANewOneHasItsOwn(@TempDir Path backup) {
    status = 500;
    evict("p");
    Backup.write(data, backup);
    status = 204;
    evict("q");
    service.stop();
    data = backup;
    evict("r");

    assertThat(taken)
        .extracting(each -> each.get("subject").asText())
        .containsExactly("Pod/shop/p", "Pod/shop/q", "Pod/shop/p", "Pod/shop/r");
    assertThat(taken.get(2)).isEqualTo(taken.get(0));
    assertThat(taken.get(3).at("/data/seq")).isEqualTo(taken.get(1).at("/data/seq"));
    assertThat(taken.get(3).get("id")).isNotEqualTo(taken.get(1).get("id"));
  }

  @Test
  void whatLeavesTheLogUnsentIsCounted() {
    service.mostEvents = 2;
    status = 500;
    List.of("p", "q", "r").forEach(this::evict);
    status = 204;
    assertThat(deliver().lost()).isPositive();
    assertThat(taken)
        .extracting(each -> each.get("subject").asText())
        .containsExactly("Pod/shop/r");
  }
}
