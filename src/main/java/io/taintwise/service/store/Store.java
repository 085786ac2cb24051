package io.taintwise.service.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.rulebook.Sources;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the standing service keeps, in any {@link Database}. Only one thread at a time
 * may write or catch up, but any may wait for a turn meanwhile.
 */
public final class Store implements AutoCloseable {
  /** One stored object. */
  public interface ObjectVisitor {
    void visit(String ref, byte[] json);
  }

  /** Whether a commit may use the room that is kept for a full disk. */
  public enum Urgency {
    /** What a client can send again, what follows from time, and upkeep. */
    ROUTINE,
    /** Policies and deletions. */
    URGENT
  }

  /** How an object that is written compares with the one that is held. */
  public enum Novelty {
    NEW,
    OTHER_FACTS,
    SAME_FACTS;

    public static Novelty of(@Nullable ManifestObject held, ManifestObject object) {
      return held == null
          ? NEW
          : held.uid().equals(object.uid()) && held.facts().equals(object.facts())
              ? SAME_FACTS
              : OTHER_FACTS;
    }
  }

  private static final int COMMITS_LISTED = 10_000;
  private static final int MOST_SINGLE_LOOKUPS = 200;

  private final Database database;
  private final SqlConnection writer;

  /** Reads a shared database out of turn, while the writer's connection may be waiting. */
  private final SqlConnection follower;

  private final Turns turns;
  private final EventLog events;
  private final History history;
  private final long mostEvents;
  private final Map<Table, String> upserts = new EnumMap<>(Table.class);
  private final Set<Ref> objectsWritten = new HashSet<>();
  private boolean rulesWritten;
  private String writerId = UUID.randomUUID().toString();
  private LastCommit seen;
  private long caughtUpInTurn;
  private @Nullable CommittedChanges unseen;
  private final WriteFailure failure = new WriteFailure();

  /** Takes over the database, and closes it if it cannot be used. */
  public Store(Database database, long mostEvents) {
    this(database, mostEvents, History.Limits.USUAL);
  }

  public Store(Database database, long mostEvents, History.Limits limits) {
    this.database = database;
    this.mostEvents = mostEvents;
    try {
      database.prepare();
    } catch (Refusal refusal) {
      database.close();
      throw refusal;
    }
    Stream.of(Table.values()).forEach(table -> upserts.put(table, database.upsert(table)));
    writer = database.connect();
    follower = database.connect();
    turns = new Turns(database, writer);
    seen = database.isShared() ? LastCommit.in(writer) : new LastCommit(commitsIn(writer), "");
    events = new EventLog(database.connect());
    history = new History(database, writer, limits);
  }

  static long commitsIn(SqlConnection sql) {
    return sql.list("SELECT coalesce(max(count), -1) FROM commits", row -> row.getLong(1)).get(0);
  }

  /** Whether other replicas write to it too. */
  public boolean isShared() {
    return database.isShared();
  }

  /** Why it cannot be reached at all, if that is so. */
  public Optional<Refusal> loss() {
    return database.loss();
  }

  /** Why it cannot be reached, or why writes fail. */
  public Optional<Refusal> trouble() {
    return loss().or(failure::reason);
  }

  /** Whether writes have failed, and a commit, even an empty one, could show that this is over. */
  public boolean mayHaveRecovered() {
    return failure.mayBeOver(database::hasRoomFor);
  }

  public EventLog events() {
    return events;
  }

  public History history() {
    return history;
  }

  /**
   * Tells the state at {@code since}, and the commits from there to {@code until}. A time that is
   * not kept is refused.
   */
  public void readHistory(
      Instant since, Instant until, Instant now, HistoryReader.Listener listener) {
    try (SqlConnection sql = reader()) {
      sql.consistently(
          () -> {
            Instant earliest =
                history
                    .earliest(History.startIn(sql), now)
                    .orElseThrow(
                        () ->
                            new Refusal(
                                Refusal.Cause.GONE,
                                "no history is kept; start the service with --history"));
            if (since.isBefore(earliest) || until.isAfter(now) || since.isAfter(until)) {
              throw new Refusal(
                  Refusal.Cause.GONE,
                  (since.isBefore(earliest) || since.isAfter(until) ? since : until)
                      + " is outside the history; the earliest time kept is "
                      + earliest
                      + ", and it is now "
                      + now);
            }
            new HistoryReader(sql, listener).read(since, until);
          });
    }
  }

  /** For files that last as long as a request. */
  public Path spoolFolder() {
    return database.spoolFolder();
  }

  public RequestSpool spool() {
    return new RequestSpool(database.spoolFolder(), failure);
  }

  /**
   * Whether another replica may have committed something that has not been {@link #markSeen seen}.
   */
  public boolean mayHaveUnseenCommits() {
    try {
      return isShared() && (unseen != null || !LastCommit.in(connection()).equals(seen));
    } catch (Refusal broken) {
      return true;
    }
  }

  /** Waits for a turn, and runs the work while no other replica can commit. It may be nested. */
  public <T> T exclusively(Supplier<T> work) {
    return turns.await(work);
  }

  /** As {@link #exclusively}, but false if that would have to wait. */
  public boolean exclusivelyIfFree(Runnable work) {
    return turns.ifFree(work);
  }

  /**
   * Runs work that commits nothing, on the database as it is at one moment. It does not take the
   * write lock.
   */
  public void readWithoutWriteLock(Runnable work) {
    follower.consistently(work);
  }

  /** Whether this thread can commit without waiting. */
  public boolean hasTurn() {
    return turns.isMine();
  }

  private SqlConnection connection() {
    return hasTurn() ? writer : follower;
  }

  /**
   * Notes what other replicas have committed. If the database lacks a commit that this replica has
   * seen, a freeze is stored first. Call it {@link #exclusively} or {@link #readWithoutWriteLock}.
   */
  public void catchUp(Instant now, String revision) {
    if (!isShared() || (hasTurn() && caughtUpInTurn == turns.number())) {
      return;
    }
    LastCommit stored = LastCommit.in(connection());
    if (!stored.equals(seen)) {
      if (seen.survivesIn(connection())) {
        List<CommittedChanges> touched = touchedAfter(seen.count());
        events.advanceTo(EventLog.latestIn(connection()));
        noteUnseen(touched, touched.size() == stored.count() - seen.count());
        seen = stored;
      } else {
        List<CommittedChanges> latest = touchedAfter(stored.count() - 1);
        freezeAfter(stored, now, revision);
        noteUnseen(latest, false);
      }
    }
    caughtUpInTurn = hasTurn() ? turns.number() : caughtUpInTurn;
  }

  private List<CommittedChanges> touchedAfter(long count) {
    return connection()
        .list(
            "SELECT json FROM changes WHERE count > ?1",
            row -> StoredForms.touched(row.getString(1)),
            count);
  }

  private void noteUnseen(List<CommittedChanges> touched, boolean complete) {
    List<CommittedChanges> all = new ArrayList<>(touched);
    if (!complete) {
      all.add(CommittedChanges.EVERYTHING);
    }
    if (unseen != null) {
      all.add(unseen);
    }
    unseen = CommittedChanges.union(all);
  }

  /** Until this succeeds, {@link #seen} stays, and so nothing else is read or written. */
  private void freezeAfter(LastCommit stored, Instant now, String revision) {
    if (!hasTurn()) {
      throw new Refusal(
          Refusal.Cause.UNAVAILABLE,
          Problem.at(database.name(), 0, "has lost writes, and the freeze is not stored yet"));
    }
    Map<String, Object> detail =
        new TreeMap<>(
            Map.of(
                "guard", LostWrites.GUARD,
                "seenCommit", seen.count(),
                "storedCommit", stored.count()));
    writerId = UUID.randomUUID().toString();
    // A follower of the log must get this event, so the numbers of lost ones are skipped.
    events.advanceTo(Math.max(events.latest(), EventLog.latestIn(writer)));
    commitAfter(
        stored,
        Urgency.URGENT,
        () -> put(LostWrites.GUARD, Novelty.OTHER_FACTS, LostWrites.guard(now)),
        Memory.empty(),
        List.of(Event.of(Event.Type.WRITES_LOST, detail)),
        now,
        revision);
  }

  /** What {@link #catchUp} has found. */
  public Optional<CommittedChanges> unseen() {
    return Optional.ofNullable(unseen);
  }

  public void markSeen() {
    unseen = null;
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
    exclusively(
        () -> {
          catchUp(now, revision);
          commitAfter(seen, urgency, more, memory, happened, now, revision);
          return seen;
        });
    memory.markSaved();
  }

  private void commitAfter(
      LastCommit last,
      Urgency urgency,
      Runnable more,
      Memory memory,
      List<Event> happened,
      Instant now,
      String revision) {
    LastCommit next = new LastCommit(last.count() + 1, writerId);
    try {
      database.commit(
          writer, urgency, next.count(), () -> write(next, more, memory, happened, now, revision));
    } catch (Refusal unwritable) {
      // It may be stored all the same, be seen by another replica, and then be lost.
      writerId = UUID.randomUUID().toString();
      failure.noteRefused(unwritable, writer.bytesWritten());
      throw unwritable;
    }
    seen = next;
    events.advanceTo(events.latest() + happened.size());
    failure.noteStored(
        urgency == Urgency.ROUTINE ? writer.bytesWritten() : 0, database::hasRoomFor);
  }

  private void write(
      LastCommit commit,
      Runnable more,
      Memory memory,
      List<Event> happened,
      Instant now,
      String revision) {
    objectsWritten.clear();
    rulesWritten = false;
    history.beginCommit(commit.count(), now);
    more.run();
    history.noteMemory(memory);
    memory.unsaved().forEach(key -> save(key, memory.get(key.type(), key.key())));
    long seq = events.latest();
    long last = seq + happened.size();
    for (Event event : happened) {
      append(++seq, seq > last - mostEvents, event, now, revision);
    }
    if (last > mostEvents && !happened.isEmpty()) {
      writer.update("DELETE FROM events WHERE seq <= ?1", last - mostEvents);
    }
    if (isShared()) {
      commit.recordIn(writer);
      writer.update(
          "INSERT INTO changes VALUES (?1, ?2)",
          commit.count(),
          Json.text(CommittedChanges.of(objectsWritten, memory.unsaved(), rulesWritten, now)));
      writer.update("DELETE FROM changes WHERE count = ?1", commit.count() - COMMITS_LISTED);
    }
    objectsWritten.clear();
  }

  private void upsert(Table table, @Nullable Object... values) {
    writer.update(requireNonNull(upserts.get(table)), values);
  }

  private void save(Memory.Key key, @Nullable Remembered entry) {
    String type = StoredForms.typeOf(key.type());
    if (entry == null) {
      writer.update(
          "DELETE FROM memory WHERE type = ?1 AND key = ?2", type, database.keyOf(key.key()));
    } else {
      upsert(Table.MEMORY, type, database.keyOf(key.key()), StoredForms.write(entry));
    }
  }

  private void append(long seq, boolean kept, Event event, Instant now, String revision) {
    if (kept) {
      upsert(
          Table.EVENTS,
          seq,
          now.toString(),
          revision,
          event.type().toString(),
          event.decision(),
          event.detail());
    }
    if (event.type() == Event.Type.WITHDRAWN) {
      writer.update("DELETE FROM decisions WHERE id = ?1", event.id());
    } else if (event.type().tracksDecision()) {
      upsert(Table.DECISIONS, event.id(), event.decision());
    }
  }

  public void put(Ref ref, Novelty novelty, RequestSpool spool) {
    byte[] json = spool.get(ref);
    if (json != null) {
      put(ref, novelty, json);
    }
  }

  private void put(Ref ref, Novelty novelty, byte[] json) {
    history.noteStored(ref, novelty, json);
    upsert(Table.OBJECTS, ref.toString(), ref.kind(), ref.namespace(), json);
    objectsWritten.add(ref);
  }

  public void delete(Ref ref) {
    history.noteStored(ref, Novelty.OTHER_FACTS, null);
    writer.update("DELETE FROM objects WHERE ref = ?1", ref.toString());
    objectsWritten.add(ref);
  }

  public void saveLastGood(Sources sources) {
    history.noteRules();
    upsert(Table.LAST_GOOD, 1, StoredForms.write(sources));
    rulesWritten = true;
  }

  public Optional<Sources> lastGood() {
    return connection()
        .list("SELECT json FROM last_good", row -> StoredForms.sources(row.getString(1)))
        .stream()
        .findFirst();
  }

  public List<Remembered> memory() {
    return connection()
        .list(
            "SELECT type, json FROM memory",
            row -> StoredForms.read(row.getString(1), row.getString(2)));
  }

  public Optional<Remembered> remembered(Memory.Key key) {
    String type = StoredForms.typeOf(key.type());
    return connection()
        .list(
            "SELECT json FROM memory WHERE type = ?1 AND key = ?2",
            row -> StoredForms.read(type, row.getString(1)),
            type,
            database.keyOf(key.key()))
        .stream()
        .findFirst();
  }

  /** The decisions that the log has announced and not withdrawn, as JSON by id. */
  public Map<String, String> announced() {
    return announced("SELECT id, json FROM decisions");
  }

  /** As {@link #announced()}, for these at least. */
  public Map<String, String> announced(Set<String> ids) {
    if (ids.size() > MOST_SINGLE_LOOKUPS) {
      return announced();
    }
    Map<String, String> found = new HashMap<>();
    ids.forEach(id -> found.putAll(announced("SELECT id, json FROM decisions WHERE id = ?1", id)));
    return found;
  }

  private Map<String, String> announced(String sql, Object... values) {
    return new HashMap<>(
        connection()
            .list(sql, row -> Map.entry(row.getString(1), row.getString(2)), values)
            .stream()
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  /** Reads every object into the reader. */
  public void readObjects(ManifestReader reader) {
    String query = "SELECT json FROM objects";
    SqlConnection.Rows read = rows -> reader.readStored(database.name(), new BlobStream(rows));
    if (!hasTurn() && follower.isPinned()) {
      follower.query(query, read);
    } else {
      database.connect().scan(query, read);
    }
  }

  /** Reads those of these objects that are stored. */
  public void readObjects(Set<Ref> refs, ManifestReader reader) {
    refs.forEach(
        ref ->
            find(connection(), ref)
                .ifPresent(
                    json -> reader.readStored(database.name(), new ByteArrayInputStream(json))));
  }

  /**
   * Visits objects in the order of their references, as they were at one moment. An empty filter
   * takes all.
   */
  public void list(String kind, String namespace, String after, long limit, ObjectVisitor visitor) {
    reader()
        .scan(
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

  public Optional<byte[]> get(Ref ref) {
    try (SqlConnection sql = reader()) {
      return find(sql, ref);
    }
  }

  private static Optional<byte[]> find(SqlConnection sql, Ref ref) {
    return sql
        .list("SELECT json FROM objects WHERE ref = ?1", row -> row.getBytes(1), ref.toString())
        .stream()
        .findFirst();
  }

  /** SQLite would make an empty database where one was deleted. */
  private SqlConnection reader() {
    Optional<Refusal> gone = isShared() ? Optional.empty() : loss();
    if (gone.isPresent()) {
      throw gone.get();
    }
    return database.connect();
  }

  /**
   * Fills this store, which must be unused, with all of another. Returns the rows of each table.
   */
  public Map<Table, Long> copyFrom(Store source) {
    Map<Table, Long> copied = new EnumMap<>(Table.class);
    commit(
        Urgency.URGENT,
        () -> {
          if (seen.count() > 0) {
            throw new Refusal(
                Refusal.Cause.CONFLICT,
                Problem.at(
                    database.name(), 0, "is in use already; data moves only into a new database"));
          }
          Stream.of(Table.values())
              .forEach(
                  table ->
                      source
                          .database
                          .connect()
                          .scan(
                              "SELECT " + table.columns() + " FROM " + table,
                              rows -> copied.put(table, copy(rows, table))));
        },
        Memory.empty(),
        List.of(),
        Instant.EPOCH,
        "");
    return copied;
  }

  private long copy(ResultSet rows, Table table) throws SQLException {
    long count = 0;
    for (; rows.next(); count++) {
      @Nullable Object[] values = new Object[rows.getMetaData().getColumnCount()];
      for (int index = 0; index < values.length; index++) {
        values[index] = rows.getObject(index + 1);
      }
      if (table == Table.MEMORY) {
        values[1] = database.keyOf(StoredForms.read(rows.getString(1), rows.getString(3)).key());
      }
      upsert(table, values);
    }
    return count;
  }

  @Override
  public void close() {
    events.close();
    follower.close();
    writer.close();
    database.close();
  }
}
