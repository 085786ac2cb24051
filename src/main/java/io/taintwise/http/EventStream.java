package io.taintwise.http;

import static java.util.stream.Collectors.joining;

import io.taintwise.fleet.store.EventLog;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One follower of the event log. It reads from the log at its own pace, so a slow one costs only
 * its socket's buffer.
 */
final class EventStream implements Runnable {
  private static final int MOST_STREAMS = 200;
  private static final int PAGE = 200;
  private static final long HEARTBEAT_MILLIS = 10_000;
  private static final Set<EventStream> OPEN = ConcurrentHashMap.newKeySet();
  private static final ExecutorService READER =
      Executors.newSingleThreadExecutor(
          work -> {
            Thread thread = new Thread(work, "event-streams");
            thread.setDaemon(true);
            return thread;
          });

  private final HttpServerResponse response;
  private final EventLog log;
  private final EventLog.Filter filter;
  private final AtomicBoolean woken = new AtomicBoolean();
  private long cursor;

  private EventStream(
      HttpServerResponse response, EventLog log, EventLog.Filter filter, long cursor) {
    this.response = response;
    this.log = log;
    this.filter = filter;
    this.cursor = cursor;
  }

  /** With no cursor, only new events are sent. */
  static void open(
      RoutingContext context, EventLog log, EventLog.Filter filter, @Nullable Long after) {
    if (OPEN.size() >= MOST_STREAMS) {
      throw new Refusal(Refusal.Cause.UNAVAILABLE, MOST_STREAMS + " streams are open already");
    }
    long cursor = after != null ? after : log.latest();
    // A cursor outside the log must be refused before the status is sent.
    log.page(cursor, EventLog.Filter.ALL, 1);
    HttpServerResponse response =
        context
            .response()
            .setChunked(true)
            .putHeader("Content-Type", "text/event-stream")
            .putHeader("Cache-Control", "no-store");
    EventStream stream = new EventStream(response, log, filter, cursor);
    long heartbeat =
        context
            .vertx()
            .setPeriodic(HEARTBEAT_MILLIS, id -> READER.execute(() -> stream.comment("alive")));
    Runnable release =
        () -> {
          context.vertx().cancelTimer(heartbeat);
          log.unfollow(stream);
          OPEN.remove(stream);
        };
    OPEN.add(stream);
    log.follow(stream);
    context.addEndHandler(ended -> release.run());
    if (response.closed()) {
      release.run();
    } else {
      response.drainHandler(drained -> stream.run());
    }
    stream.run();
  }

  /** Lets a shutdown go on without waiting for streams, which never end by themselves. */
  static void endAll() {
    OPEN.forEach(stream -> READER.execute(stream::end));
  }

  @Override
  public void run() {
    if (woken.compareAndSet(false, true)) {
      READER.execute(this::send);
    }
  }

  private void send() {
    woken.set(false);
    if (!isWritable()) {
      return;
    }
    try {
      EventLog.Page page = log.page(cursor, filter, PAGE);
      cursor = page.next();
      if (page.events().isEmpty()) {
        comment("changed");
      } else {
        response.write(
            page.events().stream()
                .map(entry -> "id: " + entry.seq() + "\ndata: " + Json.text(entry::write) + "\n\n")
                .collect(joining()));
      }
      if (cursor < page.latest()) {
        run();
      }
    } catch (Refusal fellBehind) {
      // On reconnecting, the client is told why.
      end();
    }
  }

  private void comment(String text) {
    if (isWritable()) {
      response.write(": " + text + "\n\n");
    }
  }

  private boolean isWritable() {
    return !response.closed() && !response.ended() && !response.writeQueueFull();
  }

  private void end() {
    if (!response.closed() && !response.ended()) {
      response.end();
    }
  }
}
