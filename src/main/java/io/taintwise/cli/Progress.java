package io.taintwise.cli;

import io.taintwise.analysis.ProgressListener;
import io.taintwise.service.BackgroundThreads;
import java.io.PrintStream;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * A progress line on the terminal. Nothing is shown if stderr is not a terminal, or for quick work.
 */
public final class Progress implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final PrintStream err;
  private final BackgroundThreads background = new BackgroundThreads();
  private volatile Supplier<String> doing = () -> "";

  public Progress(PrintStream err) {
    this.err = err;
    long started = System.nanoTime();
    if (Boolean.getBoolean("taintwise.terminalErrors")) {
      background.every(
          Duration.ofMillis(200),
          "progress",
          () -> {
            if (System.nanoTime() - started > PATIENCE.toNanos()) {
              err.print("\r\033[K" + doing.get());
            }
          });
    }
  }

  /** Shows how far a long question has got. */
  public ProgressListener bar(String what) {
    int width = 30;
    return (done, total) -> {
      int filled = (int) ((long) done * width / total);
      show(
          () ->
              what
                  + " ["
                  + "#".repeat(filled)
                  + " ".repeat(width - filled)
                  + "] "
                  + 100L * done / total
                  + "%");
    };
  }

  public void show(Supplier<String> text) {
    doing = text;
  }

  @Override
  public void close() {
    background.close();
    if (Boolean.getBoolean("taintwise.terminalErrors")) {
      err.print("\r\033[K");
    }
  }
}
