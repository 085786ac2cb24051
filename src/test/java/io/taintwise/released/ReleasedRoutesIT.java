package io.taintwise.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.testing.Client;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Served;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ReleasedRoutesIT {
  private static Served server;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server = new Served(folder, "--policies", Path.of("policies").toAbsolutePath()).ready();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @TestFactory
  Stream<DynamicTest> everyRouteIsStillDescribedWithItsParameters() {
    JsonNode described = server.get("/q/openapi?format=json").json();
    return Released.lines("routes.jsonl").stream()
        .map(
            each ->
                dynamicTest(
                    each.get("route").asText(),
                    () -> {
                      String[] route = each.get("route").asText().split(" ", -1);
                      JsonNode path = described.get("paths").get(route[1]);
                      JsonNode operation = path.get(route[0].toLowerCase(Locale.ROOT));
                      assertThat(operation.get("operationId")).isEqualTo(each.get("operationId"));
                      assertThat(
                              Stream.of(path, operation)
                                  .flatMap(part -> part.path("parameters").valueStream())
                                  .map(
                                      one ->
                                          one.has("$ref")
                                              ? described.at(
                                                  one.get("$ref").asText().replace("#", ""))
                                              : one)
                                  .map(one -> one.get("name").asText()))
                          .containsAll(Released.texts(each.get("parameters")));
                    }));
  }

  /** The requests build on each other. Clients send any Accept header, and get the same answer. */
  @TestFactory
  Stream<DynamicTest> everyStatusHeaderAndFieldIsStillThere() {
    String fleet = Fixtures.read(Released.FOLDER.resolve("fleet.yaml"));
    return Released.lines("requests.jsonl").stream()
        .map(
            each ->
                dynamicTest(
                    each.get("method").asText() + " " + each.get("path").asText(),
                    () -> {
                      Client.Answer answer =
                          server.send(
                              each.get("method").asText(),
                              each.get("path").asText(),
                              each.get("sendsFleet").asBoolean() ? fleet : "",
                              "Accept",
                              "application/xml");
                      assertThat(answer.status())
                          .as(answer.body())
                          .isEqualTo(each.get("status").asInt());
                      assertThat(answer.type()).startsWith(each.get("type").asText());
                      assertThat(Released.texts(each.get("headers")))
                          .allMatch(name -> answer.headers().firstValue(name).isPresent());
                      if (!each.get("fields").isEmpty()) {
                        assertThat(Released.fields(answer.json()))
                            .containsAll(Released.texts(each.get("fields")));
                      }
                    }));
  }
}
