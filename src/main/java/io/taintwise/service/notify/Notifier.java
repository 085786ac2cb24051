package io.taintwise.service.notify;

import static java.util.Objects.requireNonNull;

import io.taintwise.engine.memory.Remembered;
import io.taintwise.problem.Refusal;
import io.taintwise.service.Log;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.store.EventLog;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.commons.lang3.ObjectUtils;

/**
 * Posts the event log to a receiver, in order and at least once. It only reads the log, so a
 * receiver that is down holds nothing up. For one thread.
 */
public final class Notifier {
  private static final int PAGE = 100;
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private final Fleet fleet;
  private final Receiver receiver;
  private final Predicate<EventLog.Entry> wanted;
  private final InstantSource clock;
  private final AtomicLong sent = new AtomicLong();
  private final AtomicLong lost = new AtomicLong();
  private volatile boolean failing;
  private Duration pause = Duration.ZERO;
  private Instant nextTry = Instant.MIN;

  /** The first one on a store begins with the events that are still to come. */
  public Notifier(
      Fleet fleet, Receiver receiver, Predicate<EventLog.Entry> wanted, InstantSource clock) {
    this.fleet = fleet;
    this.receiver = receiver;
    this.wanted = wanted;
    this.clock = clock;
    if (fleet.remembered(Remembered.Notified.class, "") == null) {
      String source = "urn:uuid:" + UUID.randomUUID();
      save(new Remembered.Notified(source, fleet.store().events().latest()));
    }
  }

  public boolean isFailing() {
    return failing;
  }

  public long sent() {
    return sent.get();
  }

  /** The events that left the log before the receiver took them. */
  public long lost() {
    return lost.get();
  }

  /** The events that it has not got to yet, wanted or not. */
  public long backlog() {
    return Math.max(0, fleet.store().events().latest() - cursor().seq());
  }

  /** Posts one page of events. Returns whether there may be more to post at once. */
  public boolean step() {
    Remembered.Notified cursor = cursor();
    if (clock.instant().isBefore(nextTry) || cursor.seq() == fleet.store().events().latest()) {
      return false;
    }
    long seq = cursor.seq();
    boolean taken = true;
    for (EventLog.Entry event : after(cursor.seq())) {
      taken = !wanted.test(event) || post(cursor.source(), event);
      long missed = event.seq() - seq - 1;
      if (missed > 0) {
        Log.warn(missed + " events left the log before the receiver of --notify took them");
        lost.addAndGet(missed);
      }
      seq = taken ? event.seq() : event.seq() - 1;
      if (!taken) {
        break;
      }
    }
    if (seq == cursor.seq()) {
      return false;
    }
    save(new Remembered.Notified(cursor.source(), seq));
    return taken;
  }

  private List<EventLog.Entry> after(long seq) {
    EventLog log = fleet.store().events();
    try {
      return log.page(seq, EventLog.Filter.ALL, PAGE).events();
    } catch (Refusal refusal) {
      // The store's own trouble is reported elsewhere.
      return refusal.why() == Refusal.Cause.GONE
          ? log.page(null, EventLog.Filter.ALL, PAGE).events()
          : List.of();
    }
  }

  private boolean post(String source, EventLog.Entry event) {
    String trouble = receiver.post(source, event);
    if (failing == trouble.isEmpty()) {
      Log.warn(
          "the receiver of --notify takes " + (failing ? "events again" : "no events: " + trouble));
    }
    failing = !trouble.isEmpty();
    Duration longer = ObjectUtils.min(pause.multipliedBy(2).plusMillis(500), LONGEST_PAUSE);
    pause = failing ? longer : Duration.ZERO;
    nextTry = clock.instant().plus(pause);
    sent.addAndGet(failing ? 0 : 1);
    return !failing;
  }

  private Remembered.Notified cursor() {
    return requireNonNull(fleet.remembered(Remembered.Notified.class, ""));
  }

  /** Another replica may have got further meanwhile. */
  private void save(Remembered.Notified cursor) {
    fleet.write(
        transaction -> {
          Remembered.Notified held = fleet.remembered(Remembered.Notified.class, "");
          if (held == null || held.seq() < cursor.seq()) {
            transaction.note(cursor);
          }
        });
  }
}
