package io.taintwise.http.operations;

import static java.util.stream.Collectors.joining;

import io.smallrye.health.api.AsyncHealthCheck;
import io.smallrye.mutiny.Uni;
import io.taintwise.http.RunningService;
import io.taintwise.problem.Problem;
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
  public record Ready(RunningService running) implements AsyncHealthCheck {
    @Override
    public Uni<HealthCheckResponse> call() {
      String unready = running.unreadiness();
      Optional<Refusal> trouble = running.ifOpen().map(Service::fleet).flatMap(Ready::trouble);
      return answer(unready.isEmpty() ? trouble.map(Ready::inWords).orElse("") : unready);
    }

    private static Optional<Refusal> trouble(Fleet fleet) {
      return Optional.ofNullable(fleet.trouble().failure()).or(fleet.store()::loss);
    }

    /** The probes need no token, so they name the rule or folder, but no object or value. */
    private static String inWords(Refusal trouble) {
      Problem first = trouble.problems().get(0);
      return Stream.of(trouble.why().title(), first.source(), first.object(), "see /v1/status")
          .filter(part -> !part.isEmpty())
          .collect(joining(": "));
    }
  }

  /** Alive as long as it answers. */
  @Liveness
  @Singleton
  public static final class Alive implements AsyncHealthCheck {
    @Override
    public Uni<HealthCheckResponse> call() {
      return answer("");
    }
  }

  private static Uni<HealthCheckResponse> answer(String trouble) {
    HealthCheckResponse response =
        trouble.isEmpty()
            ? HealthCheckResponse.up("taintwise")
            : HealthCheckResponse.named("taintwise").down().withData("reason", trouble).build();
    return Uni.createFrom().item(response);
  }
}
