package io.taintwise.http.events;

import static java.util.stream.Collectors.joining;

import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.service.BackgroundThreads;
import io.taintwise.service.store.EventLog;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The open event streams, and the one thread that feeds them. */
@Singleton
public final class EventStreams {
  private static final int MOST = 200;
  private static final long HEARTBEAT_MILLIS = 10_000;

  private final Set<EventStream> open = ConcurrentHashMap.newKeySet();
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(BackgroundThreads.daemons("event-streams"));

  EventStreams() {
    // Streams never end by themselves, and Quarkus waits for requests before it tells of a
    // shutdown.
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> open.forEach(stream -> thread.execute(stream::end))));
  }

  /** With no cursor, only new events are sent. */
  void open(RoutingContext context, EventLog log, EventLog.Filter filter, @Nullable Long after) {
    if (open.size() >= MOST) {
      throw new Refusal(Refusal.Cause.UNAVAILABLE, MOST + " streams are open already");
    }
    long cursor = after != null ? after : log.latest();
    // A cursor outside the log must be refused before the status is sent.
    log.page(cursor, EventLog.Filter.ALL, 1);
    HttpServerResponse response = context.response().setChunked(true);
    response.putHeader("Content-Type", "text/event-stream").putHeader("Cache-Control", "no-store");
    EventStream stream = new EventStream(response, log, filter, cursor);
    Runnable beat = () -> stream.comment("alive");
    long heartbeat = context.vertx().setPeriodic(HEARTBEAT_MILLIS, id -> thread.execute(beat));
    Runnable release =
        () -> {
          context.vertx().cancelTimer(heartbeat);
          log.unfollow(stream);
          open.remove(stream);
        };
    open.add(stream);
    log.follow(stream);
    context.addEndHandler(ended -> release.run());
    if (response.closed()) {
      release.run();
    } else {
      response.drainHandler(drained -> stream.run());
    }
    stream.run();
  }

  /**
   * One follower of the event log. It reads from the log at its own pace, so a slow one costs only
   * its socket's buffer.
   */
  private final class EventStream implements Runnable {
    private static final int PAGE = 200;

    private final HttpServerResponse response;
    private final EventLog log;
    private final EventLog.Filter filter;
    private final AtomicBoolean woken = new AtomicBoolean();
    private long cursor;

    EventStream(HttpServerResponse response, EventLog log, EventLog.Filter filter, long cursor) {
      this.response = response;
      this.log = log;
      this.filter = filter;
      this.cursor = cursor;
    }

    /** Sends what is new in the log. */
    @Override
    public void run() {
      if (woken.compareAndSet(false, true)) {
        thread.execute(this::send);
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
                  .map(entry -> "id: " + entry.seq() + "\ndata: " + Json.text(entry) + "\n\n")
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

    void comment(String text) {
      if (isWritable()) {
        response.write(": " + text + "\n\n");
      }
    }

    private boolean isWritable() {
      return !response.closed() && !response.ended() && !response.writeQueueFull();
    }

    void end() {
      if (!response.closed() && !response.ended()) {
        response.end();
      }
    }
  }
}
