package io.taintwise.service.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.Sources;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;

/** Turns the history, which leads back from the present, into what happened from some time on. */
public final class HistoryReader {
  /** Hears the state at the start, and then each commit. */
  public interface Listener {
    /** What follows happened at this time. */
    void at(Instant time);

    void rules(Sources sources);

    /** Empty JSON stands for a removal. */
    void object(String ref, byte[] json);

    void remember(StoredForms.StoredEntry entry);
  }

  /** One change. What it led to is what the next change of the same thing replaced. */
  private static final class Change {
    private final long seq;
    private final long batch;
    private final long time;
    private final String type;
    private final String key;
    private long next = -1;
    private List<StoredForms.StoredEntry> entries = List.of();

    Change(ResultSet row) throws SQLException {
      seq = row.getLong(1);
      batch = row.getLong(2);
      time = row.getLong(3);
      type = row.getString(4).intern();
      key = row.getString(5);
    }
  }

  private final SqlConnection sql;
  private final Listener listener;

  /** For each object, and under the empty key for the rules, the first row after the start. */
  private final Map<String, Long> firsts = new HashMap<>();

  HistoryReader(SqlConnection sql, Listener listener) {
    this.sql = sql;
    this.listener = listener;
  }

  /** The connection must show one moment throughout. */
  void read(Instant since, Instant until) {
    Map<Memory.Key, StoredForms.StoredEntry> memory = new HashMap<>();
    sql.list(
            "SELECT type, json FROM memory",
            row -> StoredForms.read(row.getString(1), row.getString(2)))
        .forEach(
            each ->
                memory.put(
                    Memory.Key.of(each),
                    StoredForms.StoredEntry.of(Memory.Key.of(each), Optional.of(each))));
    Deque<Change> changes = new ArrayDeque<>();
    sql.query(
        "SELECT seq, batch, time, type, key FROM history ORDER BY seq DESC",
        rows -> {
          while (rows.next() && rows.getLong(3) > since.getEpochSecond()) {
            Change change = new Change(rows);
            if (change.type.equals(History.MEMORY)) {
              undo(change, memory);
            } else {
              change.next = requireNonNullElse(firsts.put(change.key, change.seq), -1L);
            }
            if (change.time <= until.getEpochSecond()) {
              changes.push(change);
            }
          }
        });
    listener.at(since);
    listener.rules(sources(firsts.getOrDefault("", -1L)));
    memory.values().stream().filter(each -> each.json() != null).forEach(listener::remember);
    readFirstObjects();
    long batch = -1;
    for (Change change : changes) {
      if (change.batch != batch) {
        batch = change.batch;
        listener.at(Instant.ofEpochSecond(change.time));
      }
      switch (change.type) {
        case History.RULES -> listener.rules(sources(change.next));
        case History.OBJECT ->
            listener.object(
                change.key, change.next < 0 ? present(change.key) : replacedBy(change.next));
        default -> change.entries.forEach(listener::remember);
      }
    }
  }

  /** Only what the service was told is passed on, since the rules conclude the rest again. */
  private void undo(Change change, Map<Memory.Key, StoredForms.StoredEntry> memory) {
    change.entries = new ArrayList<>(0);
    for (StoredForms.StoredEntry before :
        StoredForms.parse(
            new String(replacedBy(change.seq), UTF_8), StoredForms.StoredEntry[].class)) {
      StoredForms.StoredEntry after = memory.put(before.memoryKey(), before);
      if (Remembered.isInput(before.memoryKey().type())) {
        change.entries.add(
            requireNonNullElse(
                after, new StoredForms.StoredEntry(before.type(), before.key(), null)));
      }
    }
  }

  private void readFirstObjects() {
    for (String table : List.of("objects", "watched")) {
      sql.query(
          "SELECT ref, json FROM " + table,
          rows -> {
            while (rows.next()) {
              if (!firsts.containsKey(rows.getString(1))) {
                listener.object(rows.getString(1), rows.getBytes(2));
              }
            }
          });
    }
    firsts.forEach(
        (ref, seq) -> {
          byte[] json = ref.isEmpty() ? History.NOTHING : replacedBy(seq);
          if (json.length > 0) {
            listener.object(ref, json);
          }
        });
  }

  private Sources sources(long seq) {
    return StoredForms.sources(
        seq < 0
            ? sql.list("SELECT json FROM last_good", row -> row.getString(1)).get(0)
            : new String(replacedBy(seq), UTF_8));
  }

  private byte[] present(String ref) {
    return Stream.of("watched", "objects")
        .flatMap(
            table ->
                sql
                    .list(
                        "SELECT json FROM " + table + " WHERE ref = ?1",
                        row -> row.getBytes(1),
                        ref)
                    .stream())
        .findFirst()
        .orElse(History.NOTHING);
  }

  private byte[] replacedBy(long seq) {
    byte[] packed =
        requireNonNullElse(
            sql.list("SELECT json FROM history WHERE seq = ?1", row -> row.getBytes(1), seq).get(0),
            History.NOTHING);
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return packed.length == 0 ? packed : in.readAllBytes();
    } catch (IOException damaged) {
      throw new Refusal(
          Refusal.Cause.STORAGE,
          "the history is damaged at this time; one start with --history 0 clears it");
    }
  }
}
