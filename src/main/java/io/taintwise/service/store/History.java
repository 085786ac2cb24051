package io.taintwise.service.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.report.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The undo log behind questions about the past. It keeps what each commit replaces, so a new object
 * costs a few bytes, and the past is the present with those put back. It writes within the store's
 * commits.
 */
public final class History {
  /** How much is kept. A length of zero keeps nothing. */
  public record Limits(Duration length, long bytes) {
    public static final Limits USUAL = new Limits(Duration.ofHours(24), 1L << 30);
  }

  static final String OBJECT = "object";
  static final String MEMORY = "memory";
  static final String RULES = "rules";
  static final byte[] NOTHING = {};

  /** About what a row takes beside its key and its JSON. */
  private static final int ROW_BYTES = 40;

  private static final int MOST_TRIMMED = 5000;

  /** Fields that change all the time, and say nothing new. */
  private static final Set<String> NOISE =
      Set.of(
          "resourceVersion",
          "managedFields",
          "lastHeartbeatTime",
          "lastProbeTime",
          "renewTime",
          "images");

  private final Database database;
  private final SqlConnection writer;
  private final Limits limits;
  private final String insertRow;
  private final String upsertWatched;
  private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
  private volatile @Nullable Instant start;
  private volatile long bytes;
  private final AtomicLong losses = new AtomicLong();
  private boolean keepsLastSent;
  private long batch;
  private long time;
  private long seq = -1;

  History(Database database, SqlConnection writer, Limits limits) {
    this.database = database;
    this.writer = writer;
    this.limits = limits;
    insertRow = database.upsert(Table.HISTORY);
    upsertWatched = database.upsert(Table.WATCHED);
    start = startIn(writer);
  }

  static @Nullable Instant startIn(SqlConnection sql) {
    return sql
        .list("SELECT time FROM history_start", row -> Instant.ofEpochSecond(row.getLong(1)))
        .stream()
        .findFirst()
        .orElse(null);
  }

  public boolean isKept() {
    return !limits.length().isZero();
  }

  /** The earliest time that can be asked about; empty if none can. */
  public Optional<Instant> earliest(Instant now) {
    return earliest(start, now);
  }

  Optional<Instant> earliest(@Nullable Instant whole, Instant now) {
    return Optional.ofNullable(whole)
        .filter(any -> isKept())
        .map(each -> Times.later(each, now.minus(limits.length())));
  }

  /** As of the last {@link #nextTrimTask}. */
  public long bytes() {
    return bytes;
  }

  /**
   * Grows whenever a change of a watched object could not be stored. Those must then be listed
   * again.
   */
  public long losses() {
    return losses.get();
  }

  public void noteLoss() {
    losses.incrementAndGet();
  }

  /**
   * Sets whether the history keeps when each target was last sent. That is needed only if a rule
   * reads it.
   */
  public void keepLastSent(boolean kept) {
    keepsLastSent = kept;
  }

  /**
   * Whether {@link #restart} is due, because the history was not kept so far, or not in this way.
   */
  public boolean needsRestart(boolean live) {
    start = startIn(writer);
    return isKept() != (start != null)
        || (!(live && isKept())
            && !writer.list("SELECT 1 FROM watched LIMIT 1", row -> 1).isEmpty());
  }

  /**
   * Begins the history anew, so that nothing earlier can be asked about. The old rows are deleted
   * gradually.
   */
  public void restart(boolean live) {
    if (!(live && isKept())) {
      writer.update("DELETE FROM watched");
    }
    if (isKept()) {
      moveStart(time);
    } else {
      writer.update("DELETE FROM history_start");
      writer.update("DELETE FROM history");
      start = null;
    }
  }

  private void moveStart(long second) {
    writer.update(database.upsert(Table.HISTORY_START), 1, second);
    start = Instant.ofEpochSecond(second);
  }

  void beginCommit(long count, Instant now) {
    batch = count;
    time = now.getEpochSecond();
    seq = database.isShared() ? -1 : seq;
  }

  private boolean records() {
    return start != null && isKept();
  }

  /** Call it before the object is written. {@code after} is null for a removal. */
  void noteStored(Ref ref, Store.Novelty novelty, byte @Nullable [] after) {
    if (records()) {
      note(ref, novelty == Store.Novelty.NEW ? NOTHING : jsonIn("objects", ref), novelty, after);
    }
  }

  /** Keeps an object of an API server as it is now, or with null as gone. */
  public void putWatched(Ref ref, Store.Novelty novelty, byte @Nullable [] json) {
    byte[] before = jsonIn("watched", ref);
    // After a start every object is new to the service, though not to this table.
    if (!note(
        ref, before, novelty == Store.Novelty.NEW ? Store.Novelty.SAME_FACTS : novelty, json)) {
      return;
    }
    if (json == null) {
      writer.update("DELETE FROM watched WHERE ref = ?1", ref.toString());
    } else {
      writer.update(upsertWatched, ref.toString(), ref.kind(), json);
    }
  }

  /**
   * Records as deleted each watched object of this kind that {@code kept} rejects. It may have been
   * deleted while nobody watched.
   */
  public void keepOnlyWatched(String kind, Predicate<Ref> kept) {
    writer
        .list("SELECT ref FROM watched WHERE kind = ?1", row -> Ref.parse(row.getString(1)), kind)
        .stream()
        .filter(kept.negate())
        .forEach(ref -> putWatched(ref, Store.Novelty.OTHER_FACTS, null));
  }

  /** Returns whether it is a change. */
  private boolean note(Ref ref, byte[] before, Store.Novelty novelty, byte @Nullable [] json) {
    byte[] after = json == null ? NOTHING : json;
    boolean changed =
        !Arrays.equals(before, after)
            && (novelty != Store.Novelty.SAME_FACTS
                || before.length == 0
                || after.length == 0
                || !withoutNoise(before).equals(withoutNoise(after)));
    if (changed && records()) {
      append(OBJECT, ref.toString(), before);
    }
    return changed;
  }

  private static JsonNode withoutNoise(byte[] json) {
    JsonNode object = Json.parse(json);
    for (JsonNode part :
        List.of(object.path("metadata"), object.path("spec"), object.path("status"))) {
      Stream.concat(Stream.of(part), part.path("conditions").valueStream())
          .filter(ObjectNode.class::isInstance)
          .forEach(each -> ((ObjectNode) each).remove(NOISE));
    }
    return object;
  }

  private byte[] jsonIn(String table, Ref ref) {
    return writer
        .list(
            "SELECT json FROM " + table + " WHERE ref = ?1", row -> row.getBytes(1), ref.toString())
        .stream()
        .findFirst()
        .orElse(NOTHING);
  }

  void noteMemory(Memory memory) {
    List<StoredForms.StoredEntry> replaced = new ArrayList<>();
    memory
        .saved()
        .forEach(
            (key, before) -> {
              if (records()
                  && key.type() != Remembered.Notified.class
                  && (keepsLastSent || key.type() != Remembered.LastSent.class)
                  && !Objects.equals(before.orElse(null), memory.get(key.type(), key.key()))) {
                replaced.add(StoredForms.StoredEntry.of(key, before));
              }
            });
    if (!replaced.isEmpty()) {
      append(MEMORY, "", Json.bytes(replaced));
    }
  }

  /** Call it before the new ones are written. */
  void noteRules() {
    if (records()) {
      writer
          .list("SELECT json FROM last_good", row -> row.getString(1))
          .forEach(before -> append(RULES, "", before.getBytes(UTF_8)));
    }
  }

  private void append(String type, String key, byte[] before) {
    byte[] packed = before.length == 0 ? before : deflated(before);
    seq = (seq < 0 ? lastSeq() : seq) + ROW_BYTES + key.length() + packed.length;
    writer.update(insertRow, seq, batch, time, type, key, packed);
  }

  private byte[] deflated(byte[] json) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(json.length / 3);
    deflater.reset();
    try (OutputStream out = new DeflaterOutputStream(packed, deflater, 4096)) {
      out.write(json);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return packed.toByteArray();
  }

  private long lastSeq() {
    return writer.list("SELECT coalesce(max(seq), 0) FROM history", row -> row.getLong(1)).get(0);
  }

  /** The work that drops some of the rows that are too old or too many, if there are any. */
  public Optional<Runnable> nextTrimTask(Instant now) {
    record Row(long seq, long time) {}
    start = startIn(writer);
    long last = lastSeq();
    long oldest = earliest(now).map(Instant::getEpochSecond).orElse(Long.MIN_VALUE);
    List<Row> rows = new ArrayList<>();
    // A row's seq is the count of bytes at its end.
    bytes =
        writer
            .list(
                "SELECT seq - length(key) - length(json) FROM history ORDER BY seq LIMIT 1",
                row -> last - row.getLong(1) + ROW_BYTES)
            .stream()
            .findFirst()
            .orElse(0L);
    writer.query(
        "SELECT seq, time FROM history ORDER BY seq LIMIT " + MOST_TRIMMED,
        found -> {
          while (found.next()) {
            Row row = new Row(found.getLong(1), found.getLong(2));

            if (row.time() > oldest && last - row.seq() < limits.bytes()) {
              return;
            }
            rows.add(row);
          }
        });
    return rows.stream()
        .reduce((one, later) -> later)
        .map(
            row ->
                () -> {
                  writer.update("DELETE FROM history WHERE seq <= ?1", row.seq());
                  moveStart(Math.max(oldest, row.time()));
                });
  }
}
