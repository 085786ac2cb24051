package io.taintwise.http;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.Quarkus;
import io.taintwise.fleet.Fleet;
import io.taintwise.fleet.Service;
import io.taintwise.live.Live;
import io.taintwise.problem.Refusal;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Boots Quarkus around a service that the command line puts together.
 *
 * @param opening completes when the rules and facts are loaded
 * @param live its link to an API server, if it has one
 */
public record Server(
    Listener listener, Access access, CompletableFuture<Service> opening, Optional<Live> live) {
  /** Where to listen. TLS is on when both files are given. */
  public record Listener(String host, int port, @Nullable Path certificate, @Nullable Path key) {
    public String url() {
      return (certificate == null ? "http://" : "https://")
          + (host.contains(":") ? "[" + host + "]" : host)
          + ":"
          + port;
    }
  }

  private static final long LONGEST_WAIT_SECONDS = 30;
  private static @Nullable Server running;

  static Server running() {
    return requireNonNull(running, "Quarkus was not started by `taintwise serve`");
  }

  /** Waits a little for a service that is still starting. */
  static Service service() {
    try {
      return running().opening.get(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException notOpen) {
      throw new Refusal(Refusal.Cause.UNAVAILABLE, "the rules and facts are still loading");
    }
  }

  /** The fleet, for an answer that would mislead while its facts are incomplete. */
  static Fleet completeFleet() {
    Fleet fleet = service().fleet();
    String unready = running().unreadiness();
    if (!unready.isEmpty()) {
      throw new Refusal(Refusal.Cause.UNAVAILABLE, unready);
    }
    return fleet;
  }

  /** Why the facts cannot be trusted; empty when they can. */
  String unreadiness() {
    return live.map(Live::unreadiness).orElse("");
  }

  /** Serves until the process is told to stop, and then runs {@code stop}. */
  public void run(Runnable stop) {
    running = this;
    Lifecycle.onStop(stop);
    System.setProperty("quarkus.http.host", listener.host());
    System.setProperty(
        listener.certificate() == null ? "quarkus.http.port" : "quarkus.http.ssl-port",
        String.valueOf(listener.port()));
    if (listener.certificate() != null) {
      System.setProperty("quarkus.http.insecure-requests", "disabled");
      System.setProperty("quarkus.http.ssl.certificate.files", listener.certificate().toString());
      System.setProperty("quarkus.http.ssl.certificate.key-files", String.valueOf(listener.key()));
    }
    Runtime.getRuntime().addShutdownHook(new Thread(EventStream::endAll));

    AtomicInteger status = new AtomicInteger();
    Quarkus.run(null, (code, fault) -> status.set(fault == null ? 0 : 1));
    if (opening.isCompletedExceptionally()) {
      opening.join();
    }
    if (status.get() != 0) {
      throw new Refusal(
          Refusal.Cause.UNAVAILABLE, "cannot serve on " + listener.url() + "; see the lines above");
    }
  }
}
