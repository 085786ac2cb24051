package io.taintwise.kube;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.fact.value.Ref;
import io.taintwise.kube.watch.Watches;
import io.taintwise.manifest.ResourceVersion;
import io.taintwise.manifest.kinds.Kind;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.testing.MockApiServer;
import io.taintwise.testing.Served;
import io.taintwise.testing.TestService;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThrottlingTest {
  private static final Kind NODES = ApiServer.kindOf(Ref.node("a"));

  @Test
  void aThrottledPageIsAskedForAgainAndTheListGoesOn() {
    AtomicInteger asked = new AtomicInteger();
    try (MockApiServer server =
            new MockApiServer(
                exchange -> {
                  int number = asked.incrementAndGet();
                  MockApiServer.answer(
                      exchange,
                      number == 2 ? 429 : 200,
                      "{\"metadata\":{\"continue\":\"" + (number == 1 ? "more" : "") + "\"}}");
                });
        ApiServer client = server.client()) {
      client.list(NODES, page -> {});

      assertThat(server.requests)
          .extracting(each -> each.getRequestURI().getQuery())
          .containsExactly("limit=500", "limit=500&continue=more", "limit=500&continue=more");
    }
  }

  @ParameterizedTest
  @CsvSource({"TooManyRequests, true", "DisruptionBudget, false"})
  void retryAfterPausesAllWritesUnlessItIsAboutOneBudget(String cause, boolean paused) {
    try (MockApiServer server =
            new MockApiServer(
                exchange -> {
                  exchange.getResponseHeaders().add("Retry-After", "500");
                  MockApiServer.answer(
                      exchange, 429, "{\"details\":{\"causes\":[{\"reason\":\"" + cause + "\"}]}}");
                });
        ApiServer client = server.client()) {
      assertThat(client.patch(Ref.node("a"), new ResourceVersion("1"), Map.of()).retryAfter())
          .hasSeconds(500);
      assertThat(client.isThrottling()).isEqualTo(paused);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "pods/eviction, 'admission webhook \\\"a.example.com\\\" denied the request: too many', false",
    "events, limit reached, false",
    "nodes, Too many requests, true"
  })
  void onlyTheServersOwnOverloadPausesOtherWrites(String resource, String message, boolean paused) {
    try (MockApiServer server =
            new MockApiServer(
                exchange -> {
                  exchange.getResponseHeaders().add("Retry-After", "500");
                  MockApiServer.answer(
                      exchange, 429, "{\"kind\":\"Status\",\"message\":\"" + message + "\"}");
                });
        ApiServer client = server.client()) {
      assertThat(
              client
                  .create(new Permission("create", "", resource), "/api/v1/" + resource, Map.of())
                  .retryAfter())
          .hasSeconds(500);
      assertThat(client.isThrottling()).isEqualTo(paused);
    }
  }

  @Test
  void aThrottledWatchGoesOnWithoutANewList(@TempDir Path folder) {
    try (MockApiServer server =
            new MockApiServer(
                exchange -> {
                  String uri = exchange.getRequestURI().toString();
                  if (uri.equals("/api/v1")) {
                    MockApiServer.answer(exchange, 200, "{\"resources\":[{\"name\":\"nodes\"}]}");
                  } else {
                    MockApiServer.answer(
                        exchange,
                        uri.contains("watch=") ? 429 : uri.startsWith("/apis") ? 404 : 200,
                        "{\"metadata\":{\"resourceVersion\":\"7\"},\"items\":[]}");
                  }
                });
        ApiServer client = server.client();
        TestService service = new TestService(folder);
        BackgroundThreads background = new BackgroundThreads()) {
      new Watches(client, background).start(service.service());
      Supplier<List<String>> queries =
          () ->
              server.requests.stream()
                  .map(each -> each.getRequestURI())
                  .filter(uri -> uri.getPath().endsWith("/nodes"))
                  .map(URI::getQuery)
                  .toList();
      Served.eventually(() -> assertThat(queries.get()).hasSizeGreaterThan(2));

      assertThat(queries.get().stream().skip(1))
          .allMatch(query -> query.endsWith("resourceVersion=7"));
    }
  }
}
