package io.taintwise.service.store;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonRawValue;
import io.taintwise.problem.Refusal;
import io.taintwise.report.DecisionJson;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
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
      String rule) {
    public static final Filter ALL = new Filter(List.of(), "", "", "", "", "");
  }

  /**
   * Some events, oldest first.
   *
   * @param next the cursor from which to go on
   * @param latest the sequence number of the log's last event
   */
  @Schema(name = "EventPage")
  public record Page(List<Entry> events, long next, long latest) {}

  private static final String SELECT =
      """
      SELECT seq, time, revision, type, decision, detail FROM events WHERE seq > ?1 AND seq <= ?2
        AND (?3 = '' OR instr(?3, ' ' || type || ' ') > 0) AND (?4 = '' OR decision ->> 'action' = ?4)
        AND (?5 = '' OR decision ->> 'workload' = ?5) AND (?6 = '' OR decision ->> 'target' = ?6)
        AND (?7 = '' OR instr(decision ->> 'workload', '/' || ?7 || '/') > 0) AND (?8 = '' OR decision ->> 'rule' = ?8)
      ORDER BY seq LIMIT ?9""";

  private final SqlConnection sql;
  private final List<Runnable> followers = new CopyOnWriteArrayList<>();
  private volatile long latest;

  EventLog(SqlConnection sql) {
    this.sql = sql;
    latest = sql.list("SELECT coalesce(max(seq), 0) FROM events", row -> row.getLong(1)).get(0);
  }

  public long latest() {
    return latest;
  }

  /** With no cursor, starts at the oldest event. A cursor that would leave a gap is refused. */
  public synchronized Page page(@Nullable Long after, Filter filter, int limit) {
    long end = latest;
    String types =
        filter.types().isEmpty()
            ? ""
            : filter.types().stream().map(Object::toString).collect(joining(" ", " ", " "));
    List<Entry> events =
        sql.list(
            SELECT,
            row ->
                new Entry(
                    row.getLong(1),
                    row.getString(2),
                    row.getString(3),
                    row.getString(4),
                    row.getString(5),
                    row.getString(6)),
            requireNonNullElse(after, 0L),
            end,
            types,
            filter.action(),
            filter.workload(),
            filter.target(),
            filter.namespace(),
            filter.rule(),
            limit);
    // Checked after the read, so that events dropped in between cannot go unnoticed.
    long oldest =
        sql.list("SELECT coalesce(min(seq), 1) FROM events", row -> row.getLong(1)).get(0);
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
    return new Page(events, events.size() == limit ? events.get(limit - 1).seq() : end, end);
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
