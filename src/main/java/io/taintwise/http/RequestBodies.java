package io.taintwise.http;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Admits request bodies, so that no number or size of them exhausts memory. */
@Singleton
public final class RequestBodies {
  static final String SOURCE = "request body";
  static final long MOST_BYTES = 2L << 30;

  private static final int LARGE_BYTES = 1 << 20;

  /** The rest is for the session that the facts go into. */
  private static final double FULLEST_HEAP = 0.7;

  private final Semaphore largeRequests = new Semaphore(2);
  private final AtomicLong lastCollection =
      new AtomicLong(System.nanoTime() - TimeUnit.SECONDS.toNanos(1));

  private final class Body extends ProxyInputStream {
    private long read;
    private boolean large;

    private Body(InputStream in) {
      super(in);
    }

    @Override
    protected void afterRead(int count) {
      long megabytes = read / LARGE_BYTES;
      read += Math.max(0, count);
      if (read / LARGE_BYTES == megabytes) {
        return;
      }
      if (read > MOST_BYTES) {
        throw tooLarge();
      }
      if (!large && !largeRequests.tryAcquire()) {
        throw new Refusal(Cause.UNAVAILABLE, "two large requests are under way; try again shortly");
      }
      large = true;
      requireMemory();
    }

    @Override
    public void close() {}

    void release() {
      if (large) {
        largeRequests.release();
      }
    }
  }

  /** Runs the work that a body asks for. */
  <T> T admit(HttpHeaders headers, @Nullable InputStream in, Function<InputStream, T> work) {
    String length = requireNonNullElse(headers.getHeaderString("Content-Length"), "");
    if (length.matches("[0-9]{10,18}") && Long.parseLong(length) > MOST_BYTES) {
      throw tooLarge();
    }
    requireMemory();
    Body body = new Body(requireNonNullElse(in, InputStream.nullInputStream()));
    try {
      return work.apply(body);
    } finally {
      body.release();
    }
  }

  private void requireMemory() {
    if (!isHeapFull()) {
      return;
    }
    // Most of a full heap is usually garbage, which only a collection can tell.
    synchronized (lastCollection) {
      if (isHeapFull()
          && System.nanoTime() - lastCollection.get() > TimeUnit.MILLISECONDS.toNanos(200)) {
        System.gc();
        lastCollection.set(System.nanoTime());
      }
      if (isHeapFull()) {
        throw shortOfMemory();
      }
    }
  }

  private static boolean isHeapFull() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory() > FULLEST_HEAP * runtime.maxMemory();
  }

  static Refusal shortOfMemory() {
    return new Refusal(
        Cause.UNAVAILABLE,
        "the server is short of memory; send less at once, or raise its limit, as in TAINTWISE_JAVA_OPTS=-Xmx4g");
  }

  private static Refusal tooLarge() {
    return new Refusal(
        Cause.TOO_LARGE, Problem.at(SOURCE, 0, "is larger than " + (MOST_BYTES >> 30) + " GiB"));
  }
}
