package io.taintwise.rulebook.compile.monitor;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/**
 * Times the sessions that are running an author's rules. It counts its own beats, so a pause of the
 * whole process is charged to no rule.
 */
final class Watchdog {
  private static final Duration BEAT = Duration.ofMillis(100);
  private static final Set<RuleMonitor> WATCHED = ConcurrentHashMap.newKeySet();

  static {
    ScheduledFuture<?> unused =
        Executors.newSingleThreadScheduledExecutor(
                work -> {
                  Thread thread = new Thread(work, "rule-watchdog");
                  thread.setDaemon(true);
                  return thread;
                })
            .scheduleWithFixedDelay(
                () -> WATCHED.forEach(monitor -> monitor.charge(BEAT)),
                0,
                BEAT.toMillis(),
                TimeUnit.MILLISECONDS);
  }

  private Watchdog() {}

  static void add(RuleMonitor monitor) {
    WATCHED.add(monitor);
  }

  static void remove(RuleMonitor monitor) {
    WATCHED.remove(monitor);
  }
}
