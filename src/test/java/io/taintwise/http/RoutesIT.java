package io.taintwise.http;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.taintwise.manifest.Folders;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Packaged;
import io.taintwise.testing.Run;
import io.taintwise.testing.Served;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The routes that filter, explain and plan, and the description of all routes. */
class RoutesIT {
  private static Served server;
  private static JsonNode described;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server = new Served(folder).ready();
    Folders.files(Path.of("examples"), Folders::isManifest)
        .forEach(
            file ->
                assertThat(server.post("/v1/facts", Fixtures.read(file)).status()).isEqualTo(200));
    described = server.get("/q/openapi?format=json").json();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void everyRouteIsDescribedAndDocumented() {
    List<String> served =
        Stream.concat(
                Stream.of("GET /v1/events"),
                new ClassFileImporter()
                    .importPackages("io.taintwise.http").stream()
                        .flatMap(type -> Stream.of(type.reflect().getMethods()))
                        .flatMap(
                            method ->
                                Stream.of(method.getAnnotations())
                                    .filter(
                                        verb ->
                                            verb.annotationType()
                                                .isAnnotationPresent(
                                                    jakarta.ws.rs.HttpMethod.class))
                                    .map(
                                        verb ->
                                            verb.annotationType().getSimpleName()
                                                + " "
                                                + Stream.of(method.getDeclaringClass(), method)
                                                    .map(
                                                        each ->
                                                            each.getAnnotation(
                                                                jakarta.ws.rs.Path.class))
                                                    .filter(Objects::nonNull)
                                                    .map(path -> path.value().replace(": .+", ""))
                                                    .collect(joining("/")))))
            .toList();
    assertThat(
            described
                .get("paths")
                .propertyStream()
                .flatMap(
                    path ->
                        path.getValue()
                            .propertyStream()
                            .filter(verb -> verb.getValue().has("responses"))
                            .map(
                                verb ->
                                    verb.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey())))
        .containsExactlyInAnyOrderElementsOf(served);
    assertThat(Fixtures.read(Path.of("docs/api.md"))).contains(served);
  }

  @ParameterizedTest
  @CsvSource({
    "get,/v1/decisions,",
    "get,/v1/summary,",
    "get,/v1/targets,",
    "get,/v1/search,",
    "get,/v1/events,",
    "get,/v1/rules,",
    "get,/v1/rules/usage,",
    "get,/v1/status,",
    "get,/v1/facts,?limit=1",
    "get,/v1/why/{reference},",
    "post,/v1/plan,?taint=Node/worker-2=k:NoExecute"
  })
  void everyFieldOfAnAnswerIsDescribed(String verb, String path, String query) {
    Served.Answer answer =
        server.send(
            verb.toUpperCase(Locale.ROOT),
            path.replace("{reference}", "ResourceBinding/shop/web") + Objects.toString(query, ""),
            "");
    assertThat(answer.status()).isEqualTo(200);
    assertDescribed(
        answer.json(),
        resolved(described.get("paths").get(path).get(verb).at("/responses/200"))
            .at("/content/application~1json/schema"),
        path);
  }

  private static JsonNode resolved(JsonNode part) {
    return part.has("$ref") ? described.at(part.get("$ref").asText().substring(1)) : part;
  }

  private static void assertDescribed(JsonNode value, JsonNode reference, String where) {
    JsonNode schema = resolved(reference);
    String type =
        value.isTextual()
            ? "string"
            : value.isNumber() ? "integer" : value.getNodeType().name().toLowerCase(Locale.ROOT);
    assertThat(schema.path("type").asText()).as(where).isEqualTo(type);
    if (value.isArray()) {
      value.forEach(item -> assertDescribed(item, schema.path("items"), where));
    } else if (schema.has("properties")) {
      value.forEachEntry(
          (name, field) ->
              assertDescribed(field, schema.get("properties").path(name), where + "." + name));
    }
  }

  @Test
  void theServerFiltersCountsAndPages() {
    JsonNode page =
        server
            .get("/v1/decisions?action=Evict&action=Keep&namespace=shop&name=api&offset=1&limit=5")
            .json();
    assertThat(page.get("total").asInt()).isEqualTo(2);
    assertThat(page.get("decisions").findValuesAsText("workload"))
        .containsExactly("Pod/shop/api-3");
    assertThat(server.get("/v1/summary?taint=maintenance").json().get("counts"))
        .hasToString("{\"due\":1,\"coming\":0,\"held\":1,\"kept\":1}");
    assertThat(server.get("/v1/targets?kind=Node&zone=-&limit=1").json().findValuesAsText("target"))
        .containsExactly("Node/gpu-1");
    assertThat(server.get("/v1/search?name=worker").json().get("references"))
        .hasToString("[\"Node/worker-1\",\"Node/worker-2\"]");
    assertThat(server.get("/v1/rules/usage").json().at("/decisions/keep-daemonset-pod").asInt())
        .isOne();
  }

  @Test
  void onlyLoadedRuleFilesCanBeRead() {
    assertThat(server.get("/v1/rules/source?file=taints/dating.drl").body())
        .isEqualTo(Fixtures.read(Path.of("rules/taints/dating.drl")));
    assertThat(server.get("/v1/rules/source?file=../data/taintwise.db").status()).isEqualTo(404);
  }

  @Test
  void theCommandsAskAServerAndChangeNothing() {
    JsonNode before = server.get("/v1/decisions").json().get("targets");
    Run plan =
        Run.of(
            "plan",
            "--server",
            server.url(),
            "--taint",
            "Node/worker-2=k:NoExecute",
            "--max-evictions",
            0);
    assertThat(plan.status()).isEqualTo(1);
    assertThat(plan.out()).contains("Evictions added (1)", "Pod/shop/api-3");
    assertThat(Run.of("why", "Pod/shop/api-3", "--server", server.url()).out())
        .contains("excludedTaints lists example.com/spot");
    assertThat(server.get("/v1/decisions").json().get("targets")).isEqualTo(before);
  }

  @Test
  void anUnsetVariableOrHalfAReferenceIsRefused() {
    assertThat(
            List.of(
                server.send("PUT", "/v1/facts?force=", ""),
                server.get("/v1/decisions?target=east"),
                server.get("/v1/events?workload=pod/shop/api-1")))
        .extracting(Served.Answer::status)
        .containsOnly(400);
  }

  @Test
  void aPortInUseIsNamed(@TempDir Path folder) {
    assertThat(Packaged.run(folder, "serve", "--port", server.port()).err())
        .contains("cannot listen on 127.0.0.1:" + server.port());
  }
}
