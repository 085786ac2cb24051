package io.taintwise.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.report.Json;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.store.DataFolder;
import io.taintwise.service.store.EventLog;
import io.taintwise.service.store.Store;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.TestService;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedDataTest {
  private static final List<String> TIMES = List.of("3m", "15m", "20m", "30m", "3h");

  @Test
  void aReleasedStoreGoesOnAsTheReleaseWouldHave(@TempDir Path folder) throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(Released.FOLDER.resolve("taintwise.db.gz")))) {
      Files.copy(in, folder.resolve("taintwise.db"));
    }
    try (TestService service = new TestService(folder)) {
      service.options =
          new RunOptions(false, Duration.ofMinutes(5), Duration.ofHours(2), List.of());
      try (Store store = new Store(new DataFolder(folder), service.mostEvents)) {
        service.disk = upgraded(store.lastGood().orElseThrow());
      }
      assertThat(service.disk.rules()).extracting(SourceFile::path).containsExactly("mine.drl");

      assertThat(
              TIMES.stream()
                  .map(time -> Fixtures.json(Fixtures.rendered(service.at(time).result())))
                  .map(ReleasedDataTest::withoutRevision))
          .containsExactlyElementsOf(recorded("data-results.jsonl"));

      Store store = service.service().fleet().store();
      assertThat(
              store.events().page(null, EventLog.Filter.ALL, 1000).events().stream()
                  .map(event -> withoutRevision(Fixtures.json(Json.text(event)))))
          .containsExactlyElementsOf(recorded("data-events.jsonl"));
      assertThat(new String(store.get(Ref.parse("Note.example.com/n1")).orElseThrow(), UTF_8))
          .contains("é\u2028");
    }
  }

  /** With the changelog's step for imports. */
  private static Sources upgraded(Sources released) {
    return new Sources(
        released.builtIn(),
        released.rules().stream()
            .map(
                file ->
                    Fixtures.file(
                        file.path(),
                        file.text().replaceAll("import io\\.taintwise\\.fact\\.\\w+;?", "")))
            .toList(),
        released.policies());
  }

  private static List<JsonNode> recorded(String file) {
    return Released.lines(file).stream().map(ReleasedDataTest::withoutRevision).toList();
  }

  /**
   * The revision is a digest of the built-in rules too, so each release has its own. The recordings
   * have no codes and no doubts.
   */
  private static JsonNode withoutRevision(JsonNode answer) {
    answer.path("warnings").forEach(warning -> ((ObjectNode) warning).remove("code"));
    assertThat(answer.path("doubts")).isEmpty();
    return ((ObjectNode) answer).without(List.of("revision", "doubts"));
  }
}
