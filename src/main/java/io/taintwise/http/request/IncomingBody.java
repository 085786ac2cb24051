package io.taintwise.http.request;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.http.Answers;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.service.ChunkStream;
import io.vertx.core.Context;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * A request's body as it arrives. The event loop collects its start, so a slow client holds no
 * worker unless its body is large, and a client that falls too far behind is cut off.
 */
final class IncomingBody extends ChunkStream {
  /** The route begins once the body has ended, or this much of it is there. */
  static final int BUFFERED_BYTES = 1 << 20;

  private static final long BEAT_MILLIS = 250;

  private final RoutingContext routing;
  private final Context loop;
  private final UploadPace pace;
  private final Runnable begun;
  private final Deque<ByteBuffer> chunks = new ArrayDeque<>();
  private long timer;
  private int waiting;

  /** The bytes after which the route begins, if the body has not ended before. */
  private long enough = BUFFERED_BYTES;

  private boolean routed;
  private boolean ended;
  private @Nullable Refusal failure;

  /** {@code begun} runs once, when the body no longer waits on the event loop. */
  IncomingBody(RoutingContext routing, UploadPace pace, Runnable begun) {
    this.routing = routing;
    this.pace = pace;
    this.begun = begun;
    loop = routing.vertx().getOrCreateContext();
  }

  /** Passes the request on to its route when enough is there. */
  void receive() {
    timer = routing.vertx().setPeriodic(BEAT_MILLIS, id -> beat());
    routing.addEndHandler(answered -> discard());
    routing.request().handler(this::add).endHandler(end -> end());
    if (routing.request().version() == HttpVersion.HTTP_2) {
      // The REST layer pauses each request, which HTTP/2 refuses once it has ended.
      enough = Math.min(enough, NumberUtils.toLong(routing.request().getHeader("Content-Length")));
    }
    if (enough <= 0) {
      route();
    }
    routing.request().resume();
  }

  private synchronized void add(Buffer chunk) {
    if (failure != null) {
      return;
    }
    pace.received(chunk.length());
    chunks.add(ByteBuffer.wrap(chunk.getBytes()));
    waiting += chunk.length();
    notifyAll();
    if (waiting >= BUFFERED_BYTES) {
      routing.request().pause();
      route();
    } else if (waiting >= enough && !routed) {
      route();
      routing.request().resume();
    }
  }

  private synchronized void end() {
    ended = failure == null;
    routing.vertx().cancelTimer(timer);
    notifyAll();
    route();
  }

  /** Time in which the server is not reading does not count against the client. */
  private synchronized void beat() {
    if (waiting < BUFFERED_BYTES && !pace.waited(Duration.ofMillis(BEAT_MILLIS))) {
      Refusal tooSlow = pace.refusal();
      failure = tooSlow;
      routing.vertx().cancelTimer(timer);
      routing.addBodyEndHandler(sent -> routing.request().connection().close());
      notifyAll();
      if (leaveLoop()) {
        Answers.refuse(routing, tooSlow);
      }
    }
  }

  /** The answer has gone out, or the client has hung up. */
  private synchronized void discard() {
    routing.vertx().cancelTimer(timer);
    leaveLoop();
    if (!ended) {
      Problem brokenOff = Problem.at(RequestBodies.SOURCE, 0, "broke off");
      failure = requireNonNullElse(failure, new Refusal(Refusal.Cause.UNREADABLE, brokenOff));
      notifyAll();
      routing.request().resume();
    }
  }

  private void route() {
    if (leaveLoop()) {
      routing.next();
    }
  }

  /** True the first time. */
  private boolean leaveLoop() {
    if (routed) {
      return false;
    }
    routed = true;
    begun.run();
    return true;
  }

  @Override
  protected synchronized @Nullable ByteBuffer nextChunk() throws IOException {
    try {
      while (failure == null && chunks.isEmpty() && !ended) {
        wait();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IOException(interrupted);
    }
    if (failure != null) {
      throw failure;
    }
    ByteBuffer chunk = chunks.poll();
    int count = chunk == null ? 0 : chunk.remaining();
    waiting -= count;
    if (!ended && waiting < BUFFERED_BYTES / 2 && waiting + count >= BUFFERED_BYTES / 2) {
      loop.runOnContext(turn -> routing.request().resume());
    }
    return chunk;
  }
}
