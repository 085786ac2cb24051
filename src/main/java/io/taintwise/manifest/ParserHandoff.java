package io.taintwise.manifest;

import io.taintwise.manifest.syntax.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Hands parsed objects to a second thread once an input proves large, so that one core parses while
 * the other makes facts. The order is kept.
 */
final class ParserHandoff implements ObjectStream.Sink, AutoCloseable {
  private static final int SMALL_INPUT = 2000;
  private static final int BATCH = 64;
  private static final int BATCHES_AHEAD = 8;

  private final ObjectStream.Sink sink;
  private final Deque<Future<?>> ahead = new ArrayDeque<>();
  private List<Runnable> batch = new ArrayList<>();
  private @Nullable ExecutorService second;
  private volatile boolean failed;
  private int seen;

  ParserHandoff(ObjectStream.Sink sink) {
    this.sink = sink;
  }

  @Override
  public void accept(Value object, boolean audit) {
    if (++seen <= SMALL_INPUT) {
      sink.accept(object, audit);
      return;
    }
    batch.add(() -> sink.accept(object, audit));
    if (batch.size() == BATCH) {
      handOver(BATCHES_AHEAD);
    }
  }

  private void handOver(int mostAhead) {
    List<Runnable> full = batch;
    batch = new ArrayList<>(BATCH);
    second = second != null ? second : Executors.newSingleThreadExecutor();
    ahead.add(second.submit(() -> take(full)));
    try {
      while (ahead.size() > mostAhead) {
        ahead.remove().get();
      }
    } catch (ExecutionException thrown) {
      throw ExceptionUtils.asRuntimeException(thrown.getCause());
    } catch (InterruptedException interrupted) {
      throw new IllegalStateException(interrupted);
    }
  }

  /** Nothing is taken after a batch that threw. */
  private void take(List<Runnable> full) {
    if (!failed) {
      failed = true;
      full.forEach(Runnable::run);
      failed = false;
    }
  }

  /** Returns when every object has been taken. */
  @Override
  public void close() {
    try {
      if (seen > SMALL_INPUT) {
        handOver(0);
      }
    } finally {
      if (second != null) {
        second.shutdown();
      }
    }
  }
}
