package io.taintwise.service.store;

import java.util.concurrent.locks.ReentrantLock;

/**
 * The write lock of a shared database: one thread of one replica at a time has a turn. That thread
 * has the writer's connection, to which the database's lock is tied. Turns may be nested.
 */
public final class Turns {
  final SqlConnection writer;

  /** Reads a shared database out of turn, while the writer's connection may be waiting. */
  final SqlConnection follower;

  private final ReentrantLock inProcess = new ReentrantLock(true);
  private final Database database;
  private long taken;

  Turns(Database database) {
    this.database = database;
    writer = database.connect();
    follower = database.connect();
  }

  /** Whether this thread can commit without waiting. */
  public boolean isMine() {
    return !database.isShared() || inProcess.isHeldByCurrentThread();
  }

  SqlConnection connection() {
    return isMine() ? writer : follower;
  }

  /** Tells the current turn from earlier ones. */
  long number() {
    return taken;
  }

  /** Waits for a turn, and runs the work while no other replica can commit. */
  public void await(Runnable work) {
    take(true, work);
  }

  /** Never waits. Returns whether the work has run. */
  public boolean ifFree(Runnable work) {
    return take(false, work);
  }

  /** Runs work that commits nothing, on the database as it is at one moment. */
  public void readOutOfTurn(Runnable work) {
    follower.consistently(work);
  }

  private boolean take(boolean mayWait, Runnable work) {
    if (isMine()) {
      work.run();
      return true;
    }
    if (mayWait) {
      inProcess.lock();
    } else if (!inProcess.tryLock()) {
      return false;
    }
    try {
      boolean granted = database.lock(writer, mayWait);
      if (granted) {
        writer.pinned(() -> runAndUnlock(work));
      }
      return granted;
    } finally {
      inProcess.unlock();
    }
  }

  private void runAndUnlock(Runnable work) {
    taken++;
    try {
      work.run();
    } finally {
      database.unlock(writer);
    }
  }
}
