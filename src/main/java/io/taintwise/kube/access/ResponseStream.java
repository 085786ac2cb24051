package io.taintwise.kube.access;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.service.ChunkStream;
import io.vertx.core.http.HttpClientResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A response whose body is taken off the network only as fast as it is read. */
public final class ResponseStream extends ChunkStream {
  private static final int CHUNKS_AHEAD = 64;
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);
  private static final ByteBuffer END = ByteBuffer.allocate(0);

  private final HttpClientResponse response;
  private final BlockingQueue<ByteBuffer> chunks = new LinkedBlockingQueue<>();
  private boolean atEnd;
  private volatile boolean whole;
  private volatile @Nullable Throwable failure;

  ResponseStream(HttpClientResponse response) {
    this.response = response;
    response.pause().handler(chunk -> chunks.add(ByteBuffer.wrap(chunk.getBytes())));
    response.exceptionHandler(this::breakOff).endHandler(end -> finish()).fetch(CHUNKS_AHEAD);
  }

  private void finish() {
    whole = true;
    chunks.add(END);
  }

  public int status() {
    return response.statusCode();
  }

  /** Empty when it is absent. */
  public String header(String name) {
    return requireNonNullElse(response.getHeader(name), "");
  }

  private void breakOff(Throwable cause) {
    failure = cause;
    chunks.add(END);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Any empty chunk equals the mark of the end.
  protected @Nullable ByteBuffer nextChunk() throws IOException {
    ByteBuffer chunk = atEnd ? END : take();
    atEnd = chunk == END;
    if (atEnd && !whole) {
      throw new IOException(failure);
    }
    return atEnd ? null : chunk;
  }

  private ByteBuffer take() throws IOException {
    try {
      ByteBuffer chunk = chunks.poll(LONGEST_SILENCE.toSeconds(), TimeUnit.SECONDS);
      if (chunk == null) {
        throw new IOException("no answer in time");
      }
      if (!whole) {
        response.fetch(1);
      }
      return chunk;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IOException(interrupted);
    }
  }

  @Override
  public int available() {
    ByteBuffer next = chunks.peek();
    return current.remaining() + (next == null ? 0 : next.remaining());
  }

  /** Any thread may call it. The connection of a whole response may serve another by now. */
  @Override
  public void close() {
    if (!whole) {
      breakOff(new IOException("it was given up"));
      response.request().reset();
    }
  }
}
