package io.taintwise.service.store;

import static io.taintwise.service.store.Database.refusal;

import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import io.taintwise.report.Json;
import io.taintwise.service.store.Commit.Urgency;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Numbers and stores this process's commits, and follows those of other replicas. Only one thread
 * at a time may commit or catch up, but any may wait for a turn meanwhile.
 */
public final class CommitSequence {
  private static final int COMMITS_LISTED = 10_000;

  final WriteFailure failure = new WriteFailure();
  private final Database database;
  private final Turns turns;
  private final EventLog events;
  private final History history;
  private String writerId = UUID.randomUUID().toString();
  private LastCommit seen;
  private long caughtUpInTurn;
  private @Nullable CommittedChanges unseen;

  CommitSequence(Database database, Turns turns, EventLog events, History history) {
    this.database = database;
    this.turns = turns;
    this.events = events;
    this.history = history;
    SqlConnection sql = turns.writer;
    seen = database.isShared() ? LastCommit.in(sql) : new LastCommit(LastCommit.countIn(sql), "");
  }

  boolean isEmpty() {
    return seen.count() <= 0;
  }

  /** Whether writes have failed, and a commit, even an empty one, could show that this is over. */
  public boolean mayHaveRecovered() {
    return failure.mayBeOver(database::hasRoomFor);
  }

  /** Whether another replica may have committed something that is not {@link #markSeen seen}. */
  public boolean mayHaveUnseen() {
    try {
      return database.isShared()
          && (unseen != null || !LastCommit.in(turns.connection()).equals(seen));
    } catch (Refusal broken) {
      return true;
    }
  }

  /** What {@link #catchUp} has found. */
  public @Nullable CommittedChanges unseen() {
    return unseen;
  }

  public void markSeen() {
    unseen = null;
  }

  /**
   * Notes what other replicas have committed. If the database lacks a commit that this replica has
   * seen, a freeze is stored first. Call it in a turn, or from {@link Turns#readOutOfTurn}.
   */
  public void catchUp(Instant now, String revision) {
    if (!database.isShared() || (turns.isMine() && caughtUpInTurn == turns.number())) {
      return;
    }
    SqlConnection sql = turns.connection();
    LastCommit stored = LastCommit.in(sql);
    if (!stored.equals(seen)) {
      boolean lost = !seen.survivesIn(sql);
      List<CommittedChanges> changes =
          CommittedChanges.after(lost ? stored.count() - 1 : seen.count(), sql);
      if (lost || changes.size() != stored.count() - seen.count()) {
        changes.add(CommittedChanges.EVERYTHING);
      }
      if (lost) {
        freezeAfter(stored, now, revision);
      } else {
        events.advanceTo(EventLog.latestIn(sql));
        seen = stored;
      }
      Optional.ofNullable(unseen).ifPresent(changes::add);
      unseen = CommittedChanges.union(changes);
    }
    caughtUpInTurn = turns.isMine() ? turns.number() : caughtUpInTurn;
  }

  /** Until this succeeds, {@link #seen} stays, and so nothing else is read or written. */
  private void freezeAfter(LastCommit stored, Instant now, String revision) {
    if (!turns.isMine()) {
      throw refusal(
          Cause.UNAVAILABLE, database.name(), "has lost writes, and the freeze is not stored yet");
    }
    writerId = UUID.randomUUID().toString();
    // A follower of the log must get this event, so the numbers of lost ones are skipped.
    events.advanceTo(Math.max(events.latest(), EventLog.latestIn(turns.writer)));
    commitAfter(stored, LostWrites.freeze(seen.count(), stored.count(), now, revision));
  }

  /** The commit is on disk when this returns. */
  public void commit(Commit commit) {
    turns.await(
        () -> {
          catchUp(commit.now(), commit.revision());
          commitAfter(seen, commit);
        });
    commit.memory().markSaved();
  }

  private void commitAfter(LastCommit last, Commit commit) {
    SqlConnection sql = turns.writer;
    LastCommit next = new LastCommit(last.count() + 1, writerId);
    try {
      database.commit(sql, commit.urgency(), next.count(), () -> write(sql, next, commit));
    } catch (Refusal unwritable) {
      // It may be stored all the same, be seen by another replica, and then be lost.
      writerId = UUID.randomUUID().toString();
      failure.noteRefused(unwritable, sql.bytesWritten());
      throw unwritable;
    }
    seen = next;
    events.advanceTo(events.latest() + commit.events().size());
    failure.noteStored(
        commit.urgency() == Urgency.ROUTINE ? sql.bytesWritten() : 0, database::hasRoomFor);
  }

  private void write(SqlConnection sql, LastCommit name, Commit commit) {
    String checksum = database.isShared() ? "" : ", checksum = checksum(?1)";
    sql.update("UPDATE commits SET count = ?1" + checksum, name.count());
    history.beginCommit(name.count(), commit.now(), database.isShared());
    CommitWriter rows = new CommitWriter(database, sql, history);
    commit.writes().forEach(write -> write.accept(rows));
    rows.save(commit.memory());
    events.append(sql, commit);
    if (database.isShared()) {
      name.recordIn(sql);
      sql.update(
          "INSERT INTO changes VALUES (?1, ?2)", name.count(), Json.text(rows.changes(commit)));
      sql.update("DELETE FROM changes WHERE count = ?1", name.count() - COMMITS_LISTED);
    }
  }
}
