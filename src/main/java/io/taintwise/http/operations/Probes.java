package io.taintwise.http.operations;

import static java.util.stream.Collectors.joining;

import io.smallrye.health.api.AsyncHealthCheck;
import io.smallrye.mutiny.Uni;
import io.taintwise.http.RunningService;
import io.taintwise.problem.Refusal;
import io.taintwise.service.Service;
import io.taintwise.service.state.Fleet;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The probes take no lock and no worker, so they answer however busy the service is. */
public final class Probes {
  private Probes() {}

  /** Ready while there are decisions, on facts that can be trusted and stored. */
  @Readiness
  @Singleton
  public static final class Ready implements AsyncHealthCheck {
    private final RunningService running;

    Ready(RunningService running) {
      this.running = running;
    }

    @Override
    public Uni<HealthCheckResponse> call() {
      return answer(
          Optional.of(running.unreadiness())
              .filter(why -> !why.isEmpty())
              .or(
                  () ->
                      running
                          .ifOpen()
                          .map(Service::fleet)
                          .flatMap(Ready::trouble)
                          .map(Probes::inWords)));
    }

    private static Optional<Refusal> trouble(Fleet fleet) {
      return Optional.ofNullable(fleet.trouble().failure())
          .or(fleet.trouble()::stuck)
          .or(fleet.store()::loss);
    }
  }

  /** Alive unless a rule is stuck where only a restart helps. */
  @Liveness
  @Singleton
  public static final class Alive implements AsyncHealthCheck {
    private final RunningService running;

    Alive(RunningService running) {
      this.running = running;
    }

    @Override
    public Uni<HealthCheckResponse> call() {
      return answer(
          running
              .ifOpen()
              .flatMap(service -> service.fleet().trouble().stuck())
              .map(Probes::inWords));
    }
  }

  /** The probes need no token, so they name the rule or folder, but no object or value. */
  private static String inWords(Refusal trouble) {
    return trouble.why().title()
        + ": "
        + Stream.of(
                trouble.problems().get(0).source(),
                trouble.problems().get(0).object(),
                "see /v1/status")
            .filter(part -> !part.isEmpty())
            .collect(joining(": "));
  }

  private static Uni<HealthCheckResponse> answer(Optional<String> trouble) {
    return Uni.createFrom()
        .item(
            trouble
                .map(
                    why ->
                        HealthCheckResponse.named("taintwise")
                            .down()
                            .withData("reason", why)
                            .build())
                .orElseGet(() -> HealthCheckResponse.up("taintwise")));
  }
}
