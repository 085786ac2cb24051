package io.taintwise.http.events;

import static java.util.stream.Collectors.joining;

import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.service.store.EventLog;
import io.vertx.core.http.HttpServerResponse;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One follower of the event log. It reads from the log at its own pace, so a slow one costs only
 * its socket's buffer.
 */
final class EventStream implements Runnable {
  private static final int PAGE = 200;

  private final Executor thread;
  private final HttpServerResponse response;
  private final EventLog log;
  private final EventLog.Filter filter;
  private final AtomicBoolean woken = new AtomicBoolean();
  private long cursor;

  EventStream(
      HttpServerResponse response,
      EventLog log,
      EventLog.Filter filter,
      long cursor,
      Executor thread) {
    this.thread = thread;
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
