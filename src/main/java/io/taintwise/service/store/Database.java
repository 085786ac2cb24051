package io.taintwise.service.store;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** The database of a data folder, migrated and held by this process alone. */
public final class Database implements AutoCloseable {
  static final String FILE = "taintwise.db";

  private final Path folder;
  private final FileChannel lock;
  private final Checksums source;

  /** Tells the file that was opened from another of the same name. */
  private @Nullable Object identity;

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
    source = new Checksums(folder.resolve(FILE), config);
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldHere) {
      return false;
    }
  }

  /** Refuses a database that is damaged, and brings a sound one to this release's format. */
  void prepare() {
    File file = folder.resolve(FILE).toFile();
    if (file.exists() ? file.length() == 0 : CommitCount.in(folder) > 0) {
      throw damaged(folder, FILE + (file.exists() ? " is empty" : " is missing"));
    }
    Optional<String> damage = source.damage();
    if (damage.isPresent()) {
      throw damaged(folder, damage.get());
    }
    migrate();
    identity = identityOf(FILE);
  }

  static Refusal damaged(Path folder, String how) {
    return new Refusal(
        Cause.STORAGE,
        Problem.at(
            folder.toString(),
            0,
            "the database is damaged: "
                + StringUtils.normalizeSpace(how)
                + ". Move the folder away. Then put one from `taintwise backup` in its place, or start with none and send the facts and guards again"));
  }

  /** SQLite goes on writing to a file that has been deleted, and reports success. */
  void requireInPlace() {
    if (!Objects.equals(identity, identityOf(FILE))
        || !Files.exists(folder.resolve(FILE + "-wal"))) {
      throw new Refusal(
          Cause.STORAGE,
          Problem.at(
              folder.toString(),
              0,
              "the database was deleted or replaced, so nothing can be stored; restart on a backup, or on an empty folder"));
    }
  }

  private @Nullable Object identityOf(String name) {
    try {
      return requireNonNullElse(
          Files.readAttributes(folder.resolve(name), BasicFileAttributes.class).fileKey(), name);
    } catch (IOException gone) {
      return null;
    }
  }

  private void migrate() {
    try {
      // By default Flyway would let an older release write to a newer one's data.
      Flyway.configure(Database.class.getClassLoader())
          .dataSource(source)
          .ignoreMigrationPatterns("*:pending")
          .loggers("slf4j")
          .load()
          .migrate();
    } catch (RuntimeException fault) {
      // On a damaged history, Flyway throws more than its own exception.
      throw damaged(
          folder,
          "it may also be from a newer release, or the disk may be full: " + fault.getMessage());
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
