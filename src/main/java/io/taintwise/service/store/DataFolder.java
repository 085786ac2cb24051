package io.taintwise.service.store;

import static java.util.Objects.requireNonNull;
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
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** The SQLite database of a data folder, held by this process alone. */
public final class DataFolder implements Database {
  static final String FILE = "taintwise.db";

  /** Enough for the indexes of a large fleet. */
  private static final int CACHE_KILOBYTES = 32 << 10;

  private final Path folder;
  private final FileChannel lock;
  private final Checksums source;

  /** Tells the file that was opened from another of the same name. */
  private @Nullable Object identity;

  private @Nullable CommitCount commitCount;
  private @Nullable DiskReserve reserve;

  /** Takes the folder's lock. The operating system gives it back however the process ends. */
  public DataFolder(Path folder) {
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
    config.setCacheSize(-CACHE_KILOBYTES);
    source = new Checksums(folder.resolve(FILE), config);
  }

  /** For a command that must not make a new one. */
  public static void requireUsed(Path folder) {
    if (folder.resolve(FILE).toFile().length() == 0) {
      throw new Refusal(
          Cause.NOT_FOUND,
          Problem.at(
              folder.toString(),
              0,
              "holds no database; name the service's data folder with --data"));
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldHere) {
      return false;
    }
  }

  @Override
  public void prepare() {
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
    try (SqlConnection sql = connect()) {
      long lost = CommitCount.in(folder) - Store.commitsIn(sql);
      if (lost > 0) {
        throw damaged(
            folder,
            "its last "
                + lost
                + " commit(s) are missing (to go on without them, delete the file "
                + CommitCount.FILE
                + ")");
      }
      commitCount = new CommitCount(folder);
    } catch (IOException fault) {
      throw failure(folder, fault);
    }
    reserve = new DiskReserve(folder);
  }

  static Refusal failure(Path folder, Exception fault) {
    return new Refusal(
        Cause.STORAGE,
        Problem.at(
            folder.toString(),
            0,
            "cannot be read or written, so nothing was changed; is the disk full? "
                + fault.getMessage()));
  }

  @Override
  public void commit(SqlConnection writer, Store.Urgency urgency, long count, Runnable work) {
    Optional<Refusal> gone = loss();
    if (gone.isPresent()) {
      throw gone.get();
    }
    if (isShortOfRoom() && urgency == Store.Urgency.ROUTINE) {
      throw new Refusal(
          Cause.STORAGE,
          Problem.at(
              name(),
              0,
              "the disk is full, so nothing was changed; only policies and deletions are still stored"));
    }
    Runnable counted =
        () -> {
          writer.update("UPDATE commits SET count = ?1, checksum = checksum(?1)", count);
          work.run();
        };
    try {
      writer.transaction(counted);
    } catch (Refusal unwritable) {
      if (urgency == Store.Urgency.ROUTINE || !requireNonNull(reserve).release()) {
        throw unwritable;
      }
      writer.transaction(counted);
    }
    requireNonNull(commitCount).set(count);
  }

  @Override
  public boolean isShortOfRoom() {
    return !requireNonNull(reserve).restore();
  }

  @Override
  public <T> T locked(SqlConnection writer, Supplier<T> work) {
    return work.get();
  }

  @Override
  public String upsert(Table table) {
    return table.upsert(table.hasChecksum());
  }

  @Override
  public boolean isShared() {
    return false;
  }

  @Override
  public String name() {
    return folder.toString();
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
  @Override
  public Optional<Refusal> loss() {
    return Objects.equals(identity, identityOf(FILE)) && Files.exists(folder.resolve(FILE + "-wal"))
        ? Optional.empty()
        : Optional.of(
            new Refusal(
                Cause.STORAGE,
                Problem.at(
                    name(),
                    0,
                    "the database was deleted or replaced, so nothing can be stored; restart on a backup, or on an empty folder")));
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
      Database.migrations(source, "db/migration").load().migrate();
    } catch (RuntimeException fault) {
      // On a damaged history, Flyway throws more than its own exception.
      throw damaged(
          folder,
          "it may also be from a newer release, or the disk may be full: " + fault.getMessage());
    }
  }

  @Override
  public Path spoolFolder() {
    return folder;
  }

  @Override
  public SqlConnection connect() {
    return new SqlConnection(source::getConnection, fault -> failure(folder, fault));
  }

  @Override
  public void close() {
    if (commitCount != null) {
      commitCount.close();
    }
    try {
      lock.close();
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }
}
