package io.taintwise.service;

import io.taintwise.problem.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/**
 * Threads that do something again and again, each on its own, so that a slow reload delays no
 * deadline.
 */
public final class BackgroundThreads implements AutoCloseable {
  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final CountDownLatch closed = new CountDownLatch(1);

  /** Runs just after each multiple of the interval on the wall clock, when deadlines fall. */
  public void every(Duration interval, String name, Runnable work) {
    start(name, () -> repeat(interval.toMillis(), name, work));
  }

  private void repeat(long millis, String name, Runnable work) {
    while (pause(Duration.ofMillis(millis - System.currentTimeMillis() % millis + 1))) {
      try {
        work.run();
      } catch (RuntimeException | Error fault) {
        Log.bug(name + " failed, and goes on", fault);
      }
    }
  }

  /** Makes threads that do not keep the process alive. */
  public static ThreadFactory daemons(String name) {
    return BasicThreadFactory.builder().namingPattern(name.replace("%", "%%")).daemon(true).build();
  }

  /** Waits for work on another thread. Its refusal or error is thrown unwrapped. */
  public static <T> T joined(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException failed) {
      if (failed.getCause() instanceof Error error) {
        throw error;
      }
      throw failed.getCause() instanceof Refusal refusal ? refusal : failed;
    }
  }

  public boolean isClosed() {
    return closed.getCount() == 0;
  }

  /** Runs work that has a loop of its own, which must end once this is closed. */
  public void start(String name, Runnable work) {
    Thread thread = daemons(name).newThread(work);
    threads.add(thread);
    thread.start();
  }

  /** False if this was closed meanwhile. */
  public boolean pause(Duration time) {
    try {
      return !closed.await(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException interrupted) {
      return false;
    }
  }

  @Override
  public void close() {
    closed.countDown();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(3);
    try {
      for (Thread thread : threads) {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
