package io.taintwise.service.store;

import static java.util.stream.Collectors.toMap;

import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.Sources;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything that the standing service keeps. Only one thread at a time may write. */
public final class Store implements AutoCloseable {
  /** One stored object. */
  public interface ObjectVisitor {
    void visit(String ref, byte[] json);
  }

  /** Whether a commit may use the room that is kept for a full disk. */
  public enum Urgency {
    /** Targets and workloads, which their client can send again. */
    ROUTINE,
    /** Policies, deletions, and what follows from time. */
    URGENT
  }

  private final Database database;
  private final SqlConnection writer;
  private final EventLog events;
  private final long mostEvents;
  private final CommitCount commitCount;
  private final DiskReserve reserve;
  private long commits;
  private volatile @Nullable Refusal lastFailure;

  /** Takes over the database, and closes it if it cannot be used. */
  public Store(Database database, long mostEvents) {
    this.database = database;
    this.mostEvents = mostEvents;
    try {
      database.prepare();
      commits = checkedCommits();
      commitCount = new CommitCount(database.folder());
    } catch (Refusal | IOException fault) {
      database.close();
      throw fault instanceof Refusal refusal
          ? refusal
          : SqlConnection.failure(database.folder(), fault);
    }
    writer = database.connect();
    events = new EventLog(database.connect());
    reserve = new DiskReserve(database.folder());
  }

  private long checkedCommits() {
    try (SqlConnection sql = database.connect()) {
      long stored =
          sql.list("SELECT coalesce(max(count), -1) FROM commits", row -> row.getLong(1)).get(0);
      long lost = CommitCount.in(database.folder()) - stored;
      if (lost > 0) {
        throw Database.damaged(
            database.folder(),
            "its last "
                + lost
                + " commit(s) are missing (to go on without them, delete the file "
                + CommitCount.FILE
                + ")");
      }
      return stored;
    }
  }

  /** Why the store is lost for good, if it is. */
  public Optional<Refusal> loss() {
    try {
      database.requireInPlace();
      return Optional.empty();
    } catch (Refusal gone) {
      return Optional.of(gone);
    }
  }

  /** Why it is lost, or why the last commit failed. */
  public Optional<Refusal> trouble() {
    return loss().or(() -> Optional.ofNullable(lastFailure));
  }

  public EventLog events() {
    return events;
  }

  public RequestSpool spool() {
    return new RequestSpool(database.folder());
  }

  /**
   * Writes objects, memory and events as one. {@code more} may call this store's other writing
   * methods.
   */
  public void commit(
      Urgency urgency,
      Runnable more,
      Memory memory,
      List<Event> happened,
      Instant now,
      String revision) {
    long last = events.latest() + happened.size();
    transaction(
        urgency,
        () -> {
          more.run();
          writer.update("UPDATE commits SET count = ?1, checksum = checksum(?1)", commits + 1);
          memory.unsaved().forEach(key -> save(key, memory.get(key.type(), key.key())));
          long seq = events.latest();
          for (Event event : happened) {
            append(++seq, seq > last - mostEvents, event, now, revision);
          }
          if (last > mostEvents && !happened.isEmpty()) {
            writer.update("DELETE FROM events WHERE seq <= ?", last - mostEvents);
          }
        });
    commitCount.set(++commits);
    memory.markSaved();
    events.advanceTo(last);
  }

  private void transaction(Urgency urgency, Runnable work) {
    database.requireInPlace();
    try {
      if (!reserve.restore() && urgency == Urgency.ROUTINE) {
        throw new Refusal(
            Refusal.Cause.STORAGE,
            Problem.at(
                database.folder().toString(),
                0,
                "the disk is full, so nothing was changed; only policies and deletions are still stored"));
      }
      writer.transaction(work);
      lastFailure = reserve.restore() ? null : lastFailure;
    } catch (Refusal unwritable) {
      lastFailure = unwritable;
      if (urgency == Urgency.ROUTINE || !reserve.release()) {
        throw unwritable;
      }
      writer.transaction(work);
    }
  }

  private void save(Memory.Key key, @Nullable Remembered entry) {
    String type = StoredForms.typeOf(key.type());
    if (entry == null) {
      writer.update("DELETE FROM memory WHERE type = ? AND key = ?", type, key.key());
    } else {
      writer.update(
          "INSERT OR REPLACE INTO memory VALUES (?1, ?2, ?3, checksum(?1, ?2, ?3))",
          type,
          key.key(),
          StoredForms.write(entry));
    }
  }

  private void append(long seq, boolean kept, Event event, Instant now, String revision) {
    if (kept) {
      writer.update(
          "INSERT INTO events VALUES (?1, ?2, ?3, ?4, ?5, ?6, checksum(?1, ?2, ?3, ?4, ?5, ?6))",
          seq,
          now.toString(),
          revision,
          event.type().toString(),
          event.decision(),
          event.detail());
    }
    switch (event.type()) {
      case MADE, DUE, CHANGED ->
          writer.update(
              "INSERT OR REPLACE INTO decisions VALUES (?1, ?2, checksum(?1, ?2))",
              event.id(),
              event.decision());
      case WITHDRAWN -> writer.update("DELETE FROM decisions WHERE id = ?", event.id());
      default -> {}
    }
  }

  public void put(Ref ref, RequestSpool spool) {
    byte[] json = spool.get(ref);
    if (json != null) {
      writer.update(
          "INSERT INTO objects VALUES (?1, ?2, ?3, ?4, checksum(?1, ?2, ?3, ?4)) ON CONFLICT (ref) DO UPDATE SET json = excluded.json, checksum = excluded.checksum WHERE json != excluded.json",
          ref.toString(),
          ref.kind(),
          ref.namespace(),
          json);
    }
  }

  public void delete(Ref ref) {
    writer.update("DELETE FROM objects WHERE ref = ?", ref.toString());
  }

  public void saveLastGood(Sources sources) {
    writer.update(
        "INSERT OR REPLACE INTO last_good VALUES (1, ?1, checksum(1, ?1))",
        StoredForms.write(sources));
  }

  public Optional<Sources> lastGood() {
    return writer
        .list("SELECT json FROM last_good", row -> StoredForms.sources(row.getString(1)))
        .stream()
        .findFirst();
  }

  public List<Remembered> memory() {
    return writer.list(
        "SELECT type, json FROM memory",
        row -> StoredForms.read(row.getString(1), row.getString(2)));
  }

  /** The decisions that the log has announced and not withdrawn, as JSON by id. */
  public Map<String, String> announced() {
    return new HashMap<>(
        writer
            .list(
                "SELECT id, json FROM decisions",
                row -> Map.entry(row.getString(1), row.getString(2)))
            .stream()
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  /** Reads every object into the reader. */
  public void readObjects(ManifestReader reader) {
    try (SqlConnection sql = database.connect()) {
      sql.query(
          "SELECT json FROM objects",
          rows -> reader.readStored(database.folder().toString(), new BlobStream(rows)));
    }
  }

  /**
   * Visits objects in the order of their references, as they were at one moment. An empty filter
   * takes all.
   */
  public void list(String kind, String namespace, String after, long limit, ObjectVisitor visitor) {
    database.requireInPlace();
    try (SqlConnection sql = database.connect()) {
      sql.query(
          "SELECT ref, json FROM objects WHERE ref > ?1 AND (?2 = '' OR kind = ?2) AND (?3 = '' OR namespace = ?3) ORDER BY ref LIMIT ?4",
          rows -> {
            while (rows.next()) {
              visitor.visit(rows.getString(1), rows.getBytes(2));
            }
          },
          after,
          kind,
          namespace,
          limit);
    }
  }

  public Optional<byte[]> get(Ref ref) {
    database.requireInPlace();
    try (SqlConnection sql = database.connect()) {
      return sql
          .list("SELECT json FROM objects WHERE ref = ?", row -> row.getBytes(1), ref.toString())
          .stream()
          .findFirst();
    }
  }

  @Override
  public void close() {
    events.close();
    writer.close();
    commitCount.close();
    database.close();
  }
}
