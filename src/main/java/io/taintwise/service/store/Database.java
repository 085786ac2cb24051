package io.taintwise.service.store;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** The database of a data folder, migrated and held by this process alone. */
public final class Database implements AutoCloseable {
  private final Path folder;
  private final FileChannel lock;
  private final SQLiteDataSource source;

  /** Takes the folder's lock. The operating system gives it back however the process ends. */
  public Database(Path folder) {
    this.folder = folder;
    try {
      lock =
          FileChannel.open(
              Files.createDirectories(folder).resolve("lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE);
      if (!tryLock(lock)) {
        lock.close();
        throw new Refusal(
            Cause.CONFLICT,
            Problem.at(
                folder.toString(),
                0,
                "another taintwise is using this data folder; stop it, or give another --data"));
      }
    } catch (IOException fault) {
      throw new Refusal(
          Cause.STORAGE,
          Problem.at(folder.toString(), 0, "cannot be used as the data folder: " + fault));
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.setJournalSizeLimit(16 << 20);
    config.setTempStore(SQLiteConfig.TempStore.MEMORY);
    config.setGetGeneratedKeys(false);
    source = new SQLiteDataSource(config);
    source.setUrl("jdbc:sqlite:" + folder.resolve("taintwise.db").toUri());
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldHere) {
      return false;
    }
  }

  void migrate() {
    try {
      // By default Flyway would let an older release write to a newer one's data.
      Flyway.configure(Database.class.getClassLoader())
          .dataSource(source)
          .ignoreMigrationPatterns("*:pending")
          .loggers("slf4j")
          .load()
          .migrate();
    } catch (FlywayException fault) {
      throw new Refusal(
          Cause.STORAGE,
          Problem.at(
              folder.toString(),
              0,
              "the database is damaged, or from a newer release: "
                  + String.valueOf(fault.getMessage()).strip().replaceAll("\\s+", " ")));
    }
  }

  public Path folder() {
    return folder;
  }

  SqlConnection connect() {
    try {
      return new SqlConnection(source.getConnection(), folder);
    } catch (SQLException fault) {
      throw SqlConnection.failure(folder, fault);
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }
}
