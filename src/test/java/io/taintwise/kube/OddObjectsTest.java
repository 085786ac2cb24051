package io.taintwise.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.watch.Watches;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ResourceVersion;
import io.taintwise.manifest.kinds.Kind;
import io.taintwise.report.Json;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.MockApiServer;
import io.taintwise.testing.Served;
import io.taintwise.testing.TestService;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Objects and answers that an API server may give, and a real one gives only rarely. */
class OddObjectsTest {
  private static final String LONG = "1234567890123456789012345678901234567890";
  private static final String NODE =
      """
    {"metadata": {"name": "a", "resourceVersion": "%s"}, "spec": {"taints": [{"key": "k", "effect": "NoExecute"}]}}"""
          .formatted(LONG);
  private static final String PODS =
      """
    {"metadata": {"name": "in", "namespace": "shop"}, "spec": {"nodeName": "a"}},
    {"metadata": {"name": "out", "namespace": "other"}, "spec": {"nodeName": "a"}}""";

  @TempDir Path folder;
  private final Map<String, String> items = new HashMap<>(Map.of("nodes", NODE, "pods", PODS));
  private String more = "";

  /** Offers the kinds that have items. With {@code more}, a list's second page fails. */
  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String query = String.valueOf(exchange.getRequestURI().getQuery());
    String plural = path.substring(path.lastIndexOf('/') + 1);
    if (query.contains("continue=")) {
      MockApiServer.answer(exchange, 500, "{}");
    } else if (query.contains("watch=")) {
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().flush();
    } else if (items.containsKey(plural)) {
      Kind kind =
          ApiServer.kinds().stream()
              .filter(each -> each.plural().equals(plural))
              .findFirst()
              .orElseThrow();
      MockApiServer.answer(
          exchange,
          200,
          """
    {"apiVersion": "%s", "kind": "%sList", "metadata": {"resourceVersion": "1", "continue": "%s"}, "items": [%s]}"""
              .formatted(kind.servedVersion(), kind.name(), more, items.get(plural)));
    } else {
      MockApiServer.answer(
          exchange,
          200,
          Json.text(
              Map.of(
                  "resources",
                  items.keySet().stream().map(name -> Map.of("name", name)).toList())));
    }
  }

  private void watching(Sources disk, BiConsumer<TestService, Watches> check) {
    try (MockApiServer server = new MockApiServer(this::answer);
        ApiServer client = server.client();
        TestService service = new TestService(folder);
        BackgroundThreads background = new BackgroundThreads()) {
      service.disk = disk;
      Watches watches = new Watches(client, background);
      watches.start(service.service());
      check.accept(service, watches);
    }
  }

  private static List<String> decisionsOnceListed(TestService service, Watches watches) {
    Served.eventually(() -> assertThat(watches.doubt()).isEmpty());
    return service.result().decisions().stream()
        .map(each -> each.action() + " " + each.subject().name())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    evictionguards     | {"namespaces": ["shop"], "per": "soon", "maxEvictions": 1} | Hold in, Evict out
    evictionguards     | {"namespaces": ["Shop"]}                                   | Hold in, Hold out
    evictionexemptions | {"namespaces": ["shop"], "expires": "never"}               | Hold in, Evict out
    evictionexemptions | {"taints": ["j"], "expires": "never"}                      | Evict in, Evict out
    taintpolicies      | {"targetKind": "Node", "taints": [{"key": "j"}]}           | Evict in, Evict out
    taintpolicies      | {"targetKind": "Node", "taints": [{"key": "k"}]}           | Hold in, Hold out
    nodereadinessrules | {"taint": {"key": "k", "effect": "Odd"}}                   | Evict in, Evict out
    nodepools          | {"template": {"spec": {"taints": [{"effect": 1}]}}}        | Evict in, Evict out
    """)
  void anObjectThatCannotBeReadHoldsOnlyWhatItCouldBearOn(
      String plural, String spec, String decided) {
    items.put(plural, "{\"metadata\": {\"name\": \"odd\"}, \"spec\": " + spec + "}");
    watching(
        Sources.BUILT_IN_ONLY,
        (service, watches) -> {
          assertThat(decisionsOnceListed(service, watches))
              .containsExactlyInAnyOrder(decided.split(", "));
          assertThat(watches.setAside())
              .extracting(each -> each.ref().name())
              .containsExactly("odd");
          assertThat(service.result().warnings())
              .anyMatch(
                  each ->
                      each.object().endsWith("/odd") && each.message().startsWith("is set aside"));
        });
  }

  @Test
  void aGuardWithTheNameOfOneInTheFolderHoldsItsScopeUntilEitherGoes() {
    items.put(
        "evictionguards",
        "{\"metadata\": {\"name\": \"g\"}, \"spec\": {\"namespaces\": [\"shop\"]}}");
    SourceFile twin =
        Fixtures.file(
            "g.yaml",
            "apiVersion: taintwise/v1alpha1\nkind: EvictionGuard\nmetadata: {name: g}\nspec: {maxEvictions: 9}\n");
    watching(
        new Sources(true, List.of(), List.of(twin)),
        (service, watches) -> {
          assertThat(decisionsOnceListed(service, watches))
              .containsExactlyInAnyOrder("Hold in", "Evict out");
          assertThat(service.reload(Sources.BUILT_IN_ONLY)).isEmpty();
          Served.eventually(() -> assertThat(watches.setAside()).isEmpty());
          assertThat(decisionsOnceListed(service, watches))
              .containsExactlyInAnyOrder("Evict in", "Evict out");
        });
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aListThatFailsLeavesNoSpoolFileOpen() {
    items.remove("pods");
    items.put(
        "nodes",
        IntStream.range(0, 25)
            .mapToObj(
                number ->
                    "{\"metadata\": {\"name\": \"n%d\"}, \"status\": {\"note\": \"%s\"}}"
                        .formatted(number, "x".repeat(200_000)))
            .collect(joining(",")));
    more = "next";
    watching(
        Sources.BUILT_IN_ONLY,
        (service, watches) ->
            Served.eventually(() -> assertThat(watches.doubt()).contains("status 500")));
    Served.eventually(
        () -> assertThat(openFiles()).noneMatch(file -> file.startsWith(folder.toString())));
  }

  private static List<String> openFiles() {
    List<String> files = new ArrayList<>();
    for (File descriptor : requireNonNull(new File("/proc/self/fd").listFiles())) {
      try {
        files.add(Files.readSymbolicLink(descriptor.toPath()).toString());
      } catch (IOException closedMeanwhile) {
        files.add("");
      }
    }
    return files;
  }

  @ParameterizedTest
  @ValueSource(strings = {LONG, "9223372036854775807", "opaque-7"})
  void aPatchIsLockedToTheVersionAsItCame(String version) {
    List<String> bodies = new CopyOnWriteArrayList<>();
    ManifestObject node =
        Fixtures.input(
                "{\"apiVersion\": \"v1\", \"kind\": \"Node\", "
                    + NODE.substring(1).replace(LONG, version))
            .objects()
            .get(Ref.node("a"));
    try (MockApiServer server =
            new MockApiServer(
                exchange -> {
                  bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                  MockApiServer.answer(exchange, 200, "{}");
                });
        ApiServer client = server.client()) {
      client.patch(node.ref(), node.resourceVersion(), Map.of());
      for (String unset : List.of("", "0")) {
        assertThatThrownBy(() -> client.patch(node.ref(), new ResourceVersion(unset), Map.of()))
            .hasMessageContaining("no resourceVersion");
      }
    }
    assertThat(bodies)
        .singleElement()
        .asString()
        .contains("\"resourceVersion\":\"" + version + "\"");
  }

  @ParameterizedTest
  @CsvSource({
    "1000000000000000000000, 999999999999999999999, 1",
    "999999999999999999, 1000000000000000000, 0",
    "20000000000000000000, 5, 1",
    "20000000000000000002, 20000000000000000001, 1",
    "20, opaque, 0",
    "20, 0, 0"
  })
  void onlyALowerVersionIsStaleHoweverLong(String held, String sent, int stale) {
    String node = "apiVersion: v1\nkind: Node\nmetadata: {name: a, resourceVersion: '%s'}\n";
    try (TestService service = new TestService(folder)) {
      service.post(node.formatted(held));
      service.stop();
      assertThat(service.post(node.formatted(sent)).stale()).hasSize(stale);
    }
  }
}
