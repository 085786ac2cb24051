package io.taintwise.service.store;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.sqlite.SQLiteConfig;

/** Copies a data folder as it is at one moment, while a service may be writing to it. */
public final class Backup {
  private Backup() {}

  /** {@code copy} becomes a data folder. Returns the size of its database. */
  public static long write(Path folder, Path copy) {
    Path source = folder.resolve(Database.FILE);
    if (source.toFile().length() == 0) {
      throw new Refusal(
          Refusal.Cause.NOT_FOUND,
          Problem.at(
              folder.toString(),
              0,
              "holds no database; name the service's data folder with --data"));
    }
    Path partial = copy.resolve(Database.FILE + ".partial");
    try {
      if (!PathUtils.isEmptyDirectory(Files.createDirectories(copy))) {
        throw new Refusal(
            Refusal.Cause.CONFLICT,
            Problem.at(copy.toString(), 0, "is not empty; a backup goes into a new folder"));
      }
      long commits = CommitCount.in(folder);
      try (SqlConnection sql =
          new SqlConnection(new Checksums(source, new SQLiteConfig()).getConnection(), folder)) {
        sql.update("VACUUM INTO ?", partial.toAbsolutePath().toString());
      }
      Optional<String> damage = new Checksums(partial, new SQLiteConfig()).damage();
      if (damage.isPresent()) {
        throw Database.damaged(folder, damage.get());
      }
      try (CommitCount count = new CommitCount(copy)) {
        count.set(commits);
      }
      try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      return Files.size(Files.move(partial, copy.resolve(Database.FILE)));
    } catch (IOException | SQLException fault) {
      throw SqlConnection.failure(copy, fault);
    } finally {
      FileUtils.deleteQuietly(partial.toFile());
    }
  }
}
