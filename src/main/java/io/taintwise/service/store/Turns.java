package io.taintwise.service.store;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * The write lock of a shared database: one thread of one replica at a time has a turn. That thread
 * has the writer's connection, to which the database's lock is tied. Turns may be nested.
 */
final class Turns {
  private final ReentrantLock inProcess = new ReentrantLock(true);
  private final Database database;
  private final SqlConnection writer;
  private long taken;

  Turns(Database database, SqlConnection writer) {
    this.database = database;
    this.writer = writer;
  }

  boolean isMine() {
    return !database.isShared() || inProcess.isHeldByCurrentThread();
  }

  /** Tells the current turn from earlier ones. */
  long number() {
    return taken;
  }

  <T> T await(Supplier<T> work) {
    if (isMine()) {
      return work.get();
    }
    inProcess.lock();
    try {
      database.lock(writer);
      return runAndUnlock(work);
    } finally {
      inProcess.unlock();
    }
  }

  /** Never waits. Returns whether the work has run. */
  boolean ifFree(Runnable work) {
    Supplier<Boolean> done =
        () -> {
          work.run();
          return true;
        };
    if (isMine()) {
      return done.get();
    }
    if (!inProcess.tryLock()) {
      return false;
    }
    try {
      return database.tryLock(writer) && runAndUnlock(done);
    } finally {
      inProcess.unlock();
    }
  }

  private <T> T runAndUnlock(Supplier<T> work) {
    taken++;
    return writer.pinned(
        () -> {
          try {
            return work.get();
          } finally {
            database.unlock(writer);
          }
        });
  }
}
