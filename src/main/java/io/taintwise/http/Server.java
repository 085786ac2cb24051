package io.taintwise.http;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.Quarkus;
import io.taintwise.rulebook.RuleSet;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Boots Quarkus around things that the command line has put together. */
public record Server(String host, int port, RuleSet rules) {
  private static @Nullable Server running;

  static Server running() {
    return requireNonNull(running, "Quarkus was not started by `taintwise serve`");
  }

  /** Serves until the process is told to stop, and returns the exit status. */
  public int run(PrintStream err) {
    running = this;
    System.setProperty("quarkus.http.host", host);
    System.setProperty("quarkus.http.port", String.valueOf(port));
    AtomicInteger status = new AtomicInteger();
    Quarkus.run(null, (code, fault) -> status.set(code));
    return status.get();
  }
}
