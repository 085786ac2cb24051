package io.taintwise.service.store;

import static java.util.stream.Collectors.toMap;

import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.rulebook.Sources;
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

  private final Database database;
  private final SqlConnection writer;
  private final EventLog events;
  private final long mostEvents;

  public Store(Database database, long mostEvents) {
    this.database = database;
    this.mostEvents = mostEvents;
    database.migrate();
    writer = database.connect();
    events = new EventLog(database.connect());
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
      Runnable more, Memory memory, List<Event> happened, Instant now, String revision) {
    long last = events.latest() + happened.size();
    writer.transaction(
        () -> {
          more.run();
          memory.unsaved().forEach(key -> save(key, memory.get(key.type(), key.key())));
          long seq = events.latest();
          for (Event event : happened) {
            append(++seq, seq > last - mostEvents, event, now, revision);
          }
          if (last > mostEvents && !happened.isEmpty()) {
            writer.update("DELETE FROM events WHERE seq <= ?", last - mostEvents);
          }
        });
    memory.markSaved();
    events.advanceTo(last);
  }

  private void save(Memory.Key key, @Nullable Remembered entry) {
    String type = StoredForms.typeOf(key.type());
    if (entry == null) {
      writer.update("DELETE FROM memory WHERE type = ? AND key = ?", type, key.key());
    } else {
      writer.update(
          "INSERT OR REPLACE INTO memory VALUES (?, ?, ?)",
          type,
          key.key(),
          StoredForms.write(entry));
    }
  }

  private void append(long seq, boolean kept, Event event, Instant now, String revision) {
    if (kept) {
      writer.update(
          "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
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
              "INSERT OR REPLACE INTO decisions VALUES (?, ?)", event.id(), event.decision());
      case WITHDRAWN -> writer.update("DELETE FROM decisions WHERE id = ?", event.id());
      default -> {}
    }
  }

  public void put(Ref ref, RequestSpool spool) {
    byte[] json = spool.get(ref);
    if (json != null) {
      writer.update(
          "INSERT INTO objects VALUES (?, ?, ?, ?) ON CONFLICT (ref) DO UPDATE SET json = excluded.json WHERE json != excluded.json",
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
    writer.update("INSERT OR REPLACE INTO last_good VALUES (1, ?)", StoredForms.write(sources));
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
          rows -> reader.read(database.folder().toString(), new BlobStream(rows)));
    }
  }

  /**
   * Visits objects in the order of their references, as they were at one moment. An empty filter
   * takes all.
   */
  public void list(String kind, String namespace, String after, long limit, ObjectVisitor visitor) {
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
    database.close();
  }
}
