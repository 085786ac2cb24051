package io.taintwise.http;

import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.Blocking;
import io.taintwise.analysis.drain.Drain;
import io.taintwise.analysis.drain.DrainJson;
import io.taintwise.analysis.drain.DrainPlanner;
import io.taintwise.analysis.drain.DrainReport;
import io.taintwise.analysis.resilience.FailureRun;
import io.taintwise.analysis.resilience.Resilience;
import io.taintwise.analysis.resilience.ResilienceReport;
import io.taintwise.fact.value.Times;
import io.taintwise.problem.Shell;
import io.taintwise.service.Service;
import io.taintwise.service.history.RecordingFile;
import io.taintwise.simulation.Targets;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.headers.Header;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

/** Questions that play many changes. They take turns, and end when their client goes away. */
@Path("/v1")
public final class LongQuestionRoutes {
  private final Answers answers;
  private final RunningService running;

  LongQuestionRoutes(Answers answers, RunningService running) {
    this.running = running;
    this.answers = answers;
  }

  @POST
  @Path("drain")
  @Blocking
  @Operation(operationId = "drain", summary = "Plan a drain in waves; nothing is applied")
  @APIResponse(
      responseCode = "200",
      description = "The waves, and what blocks the other targets.",
      headers = @Header(name = Drain.BLOCKED_HEADER, schema = @Schema(type = SchemaType.INTEGER)),
      content = {
        @Content(
            mediaType = "application/json",
            schema = @Schema(implementation = DrainJson.class)),
        @Content(mediaType = "text/plain")
      })
  public CompletionStage<Response> drain(
      @Parameter(description = "Node/NAME, Cluster/NAME, Node[SELECTOR] or Cluster[SELECTOR]")
          @QueryParam("targets")
          List<String> targets,
      @Parameter(description = "Each wave returns before the next.")
          @QueryParam("rolling")
          @DefaultValue("false")
          Boolean rolling,
      @Parameter(description = "The most targets in one wave.") @QueryParam("maxParallel")
          @Nullable Long maxParallel,
      @QueryParam("format") @DefaultValue("json") DrainReport.Format format,
      @BeanParam When when,
      @Context RoutingContext request) {
    if (targets.isEmpty()) {
      throw QueryCheck.refused("targets", "is required");
    }
    if (maxParallel != null && maxParallel < 1) {
      throw QueryCheck.refused("maxParallel", "must be 1 or more");
    }
    Drain.Request asked =
        new Drain.Request(
            targets.stream()
                .flatMap(each -> QueryCheck.parsed("targets", each, Targets::parseList).stream())
                .toList(),
            rolling,
            (int) Math.min(Integer.MAX_VALUE, requireNonNullElse(maxParallel, Long.MAX_VALUE)));
    return answers.askApart(
        when,
        request,
        (fleet, pace) -> DrainPlanner.plan(fleet, asked, pace),
        drain ->
            (format == DrainReport.Format.json
                    ? Answers.json(DrainJson.of(drain))
                    : Answers.text(out -> DrainReport.print(out, drain, format)))
                .header(Drain.BLOCKED_HEADER, drain.blockedTargets())
                .build());
  }

  @GET
  @Path("resilience")
  @Blocking
  @Operation(operationId = "resilience", summary = "The failures that take an application down")
  @APIResponse(
      responseCode = "200",
      description = "For each application and outcome, the smallest failure that causes it.",
      headers = @Header(name = Resilience.WORST_HEADER, schema = @Schema(type = SchemaType.STRING)),
      content = {
        @Content(
            mediaType = "application/json",
            schema = @Schema(implementation = Resilience.class)),
        @Content(mediaType = "text/plain")
      })
  public CompletionStage<Response> resilience(
      @Parameter(
              description =
                  "node, zone, region, cluster or a label. Default: node, zone and cluster.")
          @QueryParam("by")
          List<String> by,
      @Parameter(description = "With 2, pairs are tried as well.")
          @QueryParam("failures")
          @DefaultValue("1")
          Long failures,
      @QueryParam("format") @DefaultValue("json") Answers.TextOrJson format,
      @BeanParam When when,
      @Context RoutingContext request,
      @Context UriInfo uri) {
    if (failures != 1 && failures != 2) {
      throw QueryCheck.refused("failures", "must be 1 or 2");
    }
    Resilience.Request asked =
        new Resilience.Request(
            by,
            failures == 2,
            "taintwise plan --server " + Shell.word(uri.getBaseUri().toString()));
    return answers.askApart(
        when,
        request,
        (fleet, pace) -> FailureRun.of(fleet, asked, pace),
        found ->
            Response.fromResponse(
                    Answers.in(format, () -> found, out -> ResilienceReport.print(out, found)))
                .header(Resilience.WORST_HEADER, found.worst())
                .build());
  }

  @GET
  @Path("history")
  @Blocking
  @Operation(
      operationId = "history",
      summary = "The history, for `taintwise replay`",
      description =
          "Its form may change from one release to the next. It has policies, but no rule.")
  @APIResponse(
      responseCode = "200",
      description = "A header, and then a line for each change.",
      content = @Content(mediaType = "text/plain"))
  public CompletionStage<Response> history(
      @Parameter(description = "The earliest time that is kept by default.") @QueryParam("since")
          @Nullable Instant since,
      @Parameter(description = "The present by default.") @QueryParam("until")
          @Nullable Instant until,
      @Context RoutingContext request) {
    Service service = running.service();
    return answers.answering(
        service
            .questions()
            .runApart(
                pace ->
                    service.past().record(since, Times.earlier(service.fleet().now(), until), pace),
                Answers.abandonment(request)),
        recorded -> {
          StreamingOutput lines =
              out -> {
                try (RecordingFile file = recorded.file()) {
                  file.send(recorded.outcomes(), out);
                }
              };
          return Response.ok(lines, "text/plain; charset=utf-8").build();
        });
  }
}
