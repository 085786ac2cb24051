package io.taintwise.service.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * How many commits the database has had, in a file beside it. SQLite takes a damaged write-ahead
 * log for a shorter one, and would drop acknowledged writes without a word. The file may lag
 * behind, but is never ahead.
 */
final class CommitCount implements AutoCloseable {
  static final String FILE = "commit-count";

  private final FileChannel file;

  CommitCount(Path folder) throws IOException {
    file = PrivateFiles.openForWriting(folder.resolve(FILE));
  }

  /** 0 when there is no file, or a crash has left it unreadable. */
  static long in(Path folder) {
    try {
      return Long.parseLong(Files.readString(folder.resolve(FILE)).strip());
    } catch (IOException | NumberFormatException absent) {
      return 0;
    }
  }

  void set(long count) {
    try {
      // A fixed width needs no new room on the disk.
      file.write(UTF_8.encode(StringUtils.leftPad(Long.toString(count), 19) + "\n"), 0);
    } catch (IOException unwritable) {
      // The commit itself is safe.
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(file);
  }
}
