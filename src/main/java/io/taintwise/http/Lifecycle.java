package io.taintwise.http;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.taintwise.fleet.Log;
import io.taintwise.fleet.Service;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Start, readiness and stop. */
@Readiness
@Singleton
public final class Lifecycle implements HealthCheck {
  private static Runnable stop = () -> {};

  static void onStop(Runnable action) {
    stop = action;
  }

  void started(@Observes StartupEvent event) {
    Server server = Server.running();
    CompletableFuture<Service> unused =
        server
            .opening()
            .whenComplete(
                (service, fault) -> {
                  if (fault != null) {
                    Quarkus.asyncExit();
                  } else {
                    Log.info(
                        "serving revision "
                            + service.fleet().rules().revision()
                            + " on "
                            + server.listener().url());
                  }
                });
  }

  /** Quarkus has let the requests under way finish by now. */
  void stopped(@Observes ShutdownEvent event) {
    stop.run();
  }

  @Override
  public HealthCheckResponse call() {
    Server server = Server.running();
    String unready =
        !server.opening().isDone() || server.opening().isCompletedExceptionally()
            ? "the rules and facts are still loading"
            : server.unreadiness();
    return unready.isEmpty()
        ? HealthCheckResponse.up("taintwise")
        : HealthCheckResponse.named("taintwise").down().withData("reason", unready).build();
  }
}
