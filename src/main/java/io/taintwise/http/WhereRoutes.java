package io.taintwise.http;

import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.Blocking;
import io.taintwise.analysis.where.Where;
import io.taintwise.analysis.where.WhereJson;
import io.taintwise.analysis.where.WhereReport;
import io.taintwise.engine.MemoryMode;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.CompleteInput;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.simulation.Simulation;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

/** Where a workload can land, among the facts held or in a request's body. */
@Path("/v1/where/{reference: .+}")
public final class WhereRoutes {
  private final RunningService running;
  private final RequestBodies bodies;
  private final Answers answers;

  WhereRoutes(RunningService running, RequestBodies bodies, Answers answers) {
    this.running = running;
    this.bodies = bodies;
    this.answers = answers;
  }

  @GET
  @Blocking
  @Operation(operationId = "where", summary = "Where a workload can land among the facts held")
  @APIResponse(
      responseCode = "200",
      description = "The feasible targets, and a reason for each other one.",
      content = {
        @Content(
            mediaType = "application/json",
            schema = @Schema(implementation = WhereJson.class)),
        @Content(mediaType = "text/plain")
      })
  public CompletionStage<Response> held(
      @PathParam("reference") Ref ref,
      @QueryParam("format") @DefaultValue("json") Answers.TextOrJson format,
      @BeanParam When when) {
    return answers.ask(when, fleet -> Where.of(fleet, ref), where -> answer(where, format));
  }

  @POST
  @Operation(operationId = "whereInBody", summary = "The same on the body alone; nothing is kept")
  @APIResponse(
      responseCode = "200",
      description = "As for GET.",
      content = {
        @Content(
            mediaType = "application/json",
            schema = @Schema(implementation = WhereJson.class)),
        @Content(mediaType = "text/plain")
      })
  @RequestBody(description = "Manifests")
  public Response inBody(
      @PathParam("reference") Ref ref,
      @Parameter(description = "The present by default.") @QueryParam("now") @Nullable Instant now,
      @Parameter(description = "Leave out the brakes that count targets.")
          @QueryParam("partial")
          @DefaultValue("false")
          Boolean partial,
      @QueryParam("format") @DefaultValue("json") Answers.TextOrJson format,
      @Context RoutingContext request) {
    return bodies.admit(
        request,
        in -> {
          RuleSet rules = running.service().fleet().rules();
          Input input =
              CompleteInput.finish(
                  new ManifestReader(rules.paths()).read(RequestBodies.SOURCE, in),
                  rules::settings);
          try (Simulation fleet =
              Simulation.empty(rules, RunOptions.oneShot(partial), MemoryMode.ONCE)) {
            input.objects().values().forEach(fleet::put);
            fleet.advanceTo(requireNonNullElse(now, Instant.now().truncatedTo(ChronoUnit.SECONDS)));
            return answer(Where.of(fleet, ref).warningOf(input.warnings()), format);
          }
        });
  }

  private static Response answer(Where where, Answers.TextOrJson format) {
    return Answers.in(format, () -> WhereJson.of(where), out -> WhereReport.print(out, where));
  }
}
