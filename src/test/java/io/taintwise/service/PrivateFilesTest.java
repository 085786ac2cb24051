package io.taintwise.service;

import static io.taintwise.testing.Fixtures.node;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.service.history.RecordingFile;
import io.taintwise.testing.Run;
import io.taintwise.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only the service's user can read what it stores. */
class PrivateFilesTest {
  @TempDir Path folder;

  private static String modeOf(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  private static Path withMode(Path path, String mode) throws IOException {
    return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }

  private static List<Path> filesIn(Path data) throws IOException {
    try (Stream<Path> files = Files.list(data)) {
      return files.toList();
    }
  }

  private static void assertPrivate(Path data, int files) throws IOException {
    assertThat(modeOf(data)).isEqualTo("rwx------");
    assertThat(filesIn(data))
        .hasSize(files)
        .allSatisfy(file -> assertThat(modeOf(file)).isEqualTo("rw-------"));
  }

  @Test
  void aNewFolderAndItsBackupArePrivateAndARecordingHasNoName() throws IOException {
    Path data = folder.resolve("new/data");
    try (TestService service = new TestService(data)) {
      service.post(node("a", ""));
      assertThat(Run.of("backup", folder.resolve("copy"), "--data", data).status()).isZero();

      try (RecordingFile unused = RecordingFile.of(service.service().fleet(), null, service.now)) {
        assertPrivate(data, 6);
      }
      assertPrivate(folder.resolve("copy"), 2);
    }
  }

  @Test
  void anExistingFolderBecomesPrivateAndLosesTheSpoolsOfACrash() throws IOException {
    try (TestService service = new TestService(folder)) {
      service.post(node("a", ""));
      service.stop();
      Files.createTempFile(folder, "history", ".spool");
      for (Path file : filesIn(withMode(folder, "rwxr-xr-x"))) {
        withMode(file, "rw-r--r--");
      }

      assertThat(service.service().holdsTargets()).isTrue();
      assertPrivate(folder, 6);
    }
  }

  @Test
  void otherFilesAndTheirFolderKeepTheirModes() throws IOException {
    Path other = withMode(Files.createFile(folder.resolve("mail.spool")), "rw-r--r--");
    try (TestService service = new TestService(withMode(folder, "rwxr-xr-x"))) {
      service.post(node("a", ""));

      assertThat(modeOf(other)).isEqualTo("rw-r--r--");
      assertThat(modeOf(folder)).isEqualTo("rwxr-xr-x");
      assertThat(modeOf(folder.resolve("taintwise.db-wal"))).isEqualTo("rw-------");
    }
  }
}
