package io.taintwise.http;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Ready once the rules and facts are loaded, and for as long as the facts can be trusted. */
@Readiness
@Singleton
public final class ReadinessCheck implements HealthCheck {
  private final RunningService running;

  ReadinessCheck(RunningService running) {
    this.running = running;
  }

  @Override
  public HealthCheckResponse call() {
    String unready = running.unreadiness();
    return unready.isEmpty()
        ? HealthCheckResponse.up("taintwise")
        : HealthCheckResponse.named("taintwise").down().withData("reason", unready).build();
  }
}
