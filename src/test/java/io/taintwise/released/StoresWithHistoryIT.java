package io.taintwise.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.Folders;
import io.taintwise.service.history.RecordingFile;
import io.taintwise.service.store.Postgres;
import io.taintwise.testing.PostgresServer;
import io.taintwise.testing.TestService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The formats that kept env values open whole, but for those. */
class StoresWithHistoryIT {
  private static byte[] recorded(String file) throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(Released.FOLDER.resolve(file)))) {
      return in.readAllBytes();
    }
  }

  @Test
  void sqliteV3(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("taintwise.db"), recorded("sqlite-v3.db.gz"));
    try (TestService service = new TestService(folder)) {
      goesOnWithoutPasswords(service, Instant.parse("2026-12-31T22:55:03Z"));
      for (Path file : Folders.files(folder, name -> true)) {
        assertThat(new String(Files.readAllBytes(file), UTF_8))
            .as("%s", file)
            .doesNotContain("hunter2");
      }
    }
  }

  @Test
  @Tag("postgres")
  void postgresV2() throws IOException, SQLException {
    try (PostgresServer server = new PostgresServer()) {
      String url = server.newUrl().replaceFirst("=store\\d+$", "=released");
      try (Connection connection =
              DriverManager.getConnection(
                  "jdbc:postgresql://" + url.substring(url.indexOf('@') + 1),
                  "taintwise",
                  PostgresServer.PASSWORD);
          Statement sql = connection.createStatement()) {
        sql.execute(new String(recorded("postgresql-v2.sql.gz"), UTF_8));
      }
      try (TestService service = new TestService(() -> new Postgres(url, Map.of()))) {
        goesOnWithoutPasswords(service, Instant.parse("2026-12-31T22:55:23Z"));
      }
    }
  }

  private static void goesOnWithoutPasswords(TestService service, Instant filled)
      throws IOException {
    service.now = filled.plusSeconds(60);
    assertThat(service.result().decisions())
        .extracting(Decision::action, Decision::until)
        .containsExactly(tuple(Action.HOLD, filled.plusSeconds(3600)));
    // The second start verifies the checksums that the migration wrote.
    service.stop();
    Set<Ref> atFirst =
        service.service().read(filled.plusSeconds(1), then -> Set.copyOf(then.objects().keySet()));
    assertThat(atFirst).map(Ref::name).containsExactlyInAnyOrder("a", "g", "first", "second");
    ByteArrayOutputStream history = new ByteArrayOutputStream();
    try (RecordingFile recording = RecordingFile.of(service.service().fleet(), null, service.now)) {
      recording.send(List.of(), history);
    }
    assertThat(history.toString(UTF_8))
        .contains("DB_PASSWORD", "\"v\":\"1\"", "\"v\":\"2\"")
        .doesNotContain("hunter2");
  }
}
