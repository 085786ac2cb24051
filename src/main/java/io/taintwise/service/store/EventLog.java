package io.taintwise.service.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.problem.Refusal;
import io.taintwise.report.DecisionJson;
import io.taintwise.report.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the log of events, on a connection of its own, so that no reader holds up a write. */
public final class EventLog {
  /** An event with its place in the log. */
  @Schema(
      name = "Event",
      requiredProperties = {"seq", "time", "revision", "type"})
  public record Entry(
      long seq,
      @Schema(format = "date-time") String time,
      String revision,
      @Schema(implementation = Event.Type.class) String type,
      @Schema(implementation = DecisionJson.class) @JsonRawValue @Nullable String decision,
      @Schema(implementation = Map.class) @JsonRawValue @Nullable String detail) {}

  /** Which events are wanted. An empty part wants all. */
  public record Filter(
      List<Event.Type> types,
      String action,
      String workload,
      String target,
      String namespace,
      String rule,
      @Nullable Instant since,
      @Nullable Instant until) {
    public static final Filter ALL = new Filter(List.of(), "", "", "", "", "", null, null);

    public boolean wants(Entry event) {
      if ((since != null && Instant.parse(event.time()).isBefore(since))
          || (until != null && Instant.parse(event.time()).isAfter(until))) {
        return false;
      }
      if (!types.isEmpty()
          && types.stream().noneMatch(type -> type.toString().equals(event.type()))) {
        return false;
      }
      if (Stream.of(action, workload, target, namespace, rule).allMatch(String::isEmpty)) {
        return true;
      }
      JsonNode decision = Json.parse(requireNonNullElse(event.decision(), "{}").getBytes(UTF_8));
      return Map.of("action", action, "workload", workload, "target", target, "rule", rule)
              .entrySet()
              .stream()
              .allMatch(
                  wanted ->
                      wanted.getValue().isEmpty()
                          || wanted.getValue().equals(decision.path(wanted.getKey()).asText()))
          && (namespace.isEmpty()
              || decision.path("workload").asText().contains("/" + namespace + "/"));
    }
  }

  /**
   * Some events, oldest first.
   *
   * @param next the cursor from which to go on
   * @param latest the sequence number of the log's last event
   */
  @Schema(name = "EventPage")
  public record Page(List<Entry> events, long next, long latest) {}

  private static final int ROWS_AT_ONCE = 2000;

  private final SqlConnection sql;
  private final List<Runnable> followers = new CopyOnWriteArrayList<>();
  private volatile long latest;

  EventLog(SqlConnection sql) {
    this.sql = sql;
    latest = latestIn(sql);
  }

  static long latestIn(SqlConnection sql) {
    return sql.list("SELECT coalesce(max(seq), 0) FROM events", row -> row.getLong(1)).get(0);
  }

  private long oldest() {
    return sql.list("SELECT coalesce(min(seq), 1) FROM events", row -> row.getLong(1)).get(0);
  }

  public long latest() {
    return latest;
  }

  /** With no cursor, starts at the oldest event. A cursor that would leave a gap is refused. */
  public synchronized Page page(@Nullable Long after, Filter filter, int limit) {
    long end = latest;
    List<Entry> events = new ArrayList<>();
    for (long from = Math.max(requireNonNullElse(after, 0L), firstAfterPause() - 1);
        from < end && events.size() < limit;
        from += ROWS_AT_ONCE) {
      sql
          .list(
              "SELECT seq, time, revision, type, decision, detail FROM events WHERE seq > ?1 AND seq <= ?2 ORDER BY seq",
              row ->
                  new Entry(
                      row.getLong(1),
                      row.getString(2),
                      row.getString(3),
                      row.getString(4),
                      row.getString(5),
                      row.getString(6)),
              from,
              Math.min(end, from + ROWS_AT_ONCE))
          .stream()
          .filter(filter::wants)
          .limit(limit - events.size())
          .forEach(events::add);
    }
    // Checked after the read, so that events dropped in between cannot go unnoticed.
    long oldest = oldest();
    if (after != null && (after < oldest - 1 || after > end)) {
      throw new Refusal(
          Refusal.Cause.GONE,
          "the log holds events "
              + oldest
              + " to "
              + end
              + ", so it cannot go on from "
              + after
              + "; read /v1/decisions and follow from there");
    }
    if (after == null && filter.since() != null && oldest > 1) {
      Instant earliest =
          Instant.parse(
              sql.list("SELECT time FROM events ORDER BY seq LIMIT 1", row -> row.getString(1))
                  .get(0));
      if (filter.since().isBefore(earliest)) {
        throw new Refusal(
            Refusal.Cause.GONE,
            filter.since()
                + " is outside the log; the earliest time kept is "
                + earliest
                + ". --max-events keeps more");
      }
    }
    return new Page(events, events.size() == limit ? events.get(limit - 1).seq() : end, end);
  }

  /**
   * As {@link #oldest}. A database may have closed a connection that was idle, so this asks twice.
   */
  private long firstAfterPause() {
    try {
      return oldest();
    } catch (Refusal closed) {
      return oldest();
    }
  }

  /** Calls back after each write, with or without events. The callback must not block. */
  public void follow(Runnable follower) {
    followers.add(follower);
  }

  public void unfollow(Runnable follower) {
    followers.remove(follower);
  }

  void advanceTo(long seq) {
    latest = seq;
    followers.forEach(Runnable::run);
  }

  synchronized void close() {
    sql.close();
  }
}
