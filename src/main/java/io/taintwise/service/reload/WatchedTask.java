package io.taintwise.service.reload;

import static java.util.Objects.requireNonNull;

import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.compile.monitor.Watchdog;
import io.taintwise.service.BackgroundThreads;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Work that runs rules on a thread of its own, which is left behind if a rule cannot be stopped.
 */
final class WatchedTask<T> {
  private static final long LOOK_MILLIS = 200;

  private final FutureTask<T> task;
  private final Thread thread;

  WatchedTask(String name, Callable<T> work) {
    task = new FutureTask<>(work);
    thread = BackgroundThreads.daemons(name).newThread(task);
    thread.start();
  }

  /** Returns or throws what the work does. */
  T join() {
    while (true) {
      try {
        return task.get(LOOK_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException busy) {
        Watchdog.stuck(thread).ifPresent(ExceptionUtils::rethrow);
      } catch (ExecutionException failed) {
        throw ExceptionUtils.asRuntimeException(requireNonNull(failed.getCause()));
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
        throw new Refusal(Refusal.Cause.UNAVAILABLE, "the service is stopping");
      }
    }
  }
}
