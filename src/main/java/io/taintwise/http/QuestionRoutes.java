package io.taintwise.http;

import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.Blocking;
import io.taintwise.analysis.plan.PlanJson;
import io.taintwise.analysis.plan.PlanReport;
import io.taintwise.analysis.plan.Planner;
import io.taintwise.analysis.why.ExplanationJson;
import io.taintwise.analysis.why.Why;
import io.taintwise.analysis.why.WhyReport;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Terminal;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.Simulation;
import io.taintwise.simulation.TargetEdit;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.headers.Header;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

/**
 * Questions about the facts held. None changes anything, and none holds a thread while it waits its
 * turn.
 */
@Path("/v1")
public final class QuestionRoutes {
  /** Lets a client gate on a plan in any format. */
  public static final String EVICTIONS_ADDED = "Taintwise-Evictions-Added";

  /** The forms of an explanation. */
  public enum TextOrJson {
    json,
    text
  }

  /** The forms of a plan. */
  public enum PlanFormat {
    json,
    text,
    markdown
  }

  private final RunningService running;
  private final RequestBodies bodies;
  private final ExecutorService workers;

  QuestionRoutes(RunningService running, RequestBodies bodies, ExecutorService workers) {
    this.running = running;
    this.bodies = bodies;
    this.workers = workers;
  }

  @GET
  @Path("why/{reference: .+}")
  @Blocking
  @Operation(operationId = "why", summary = "Explain a workload or a target")
  @APIResponse(
      responseCode = "200",
      description = "Each outcome with the steps that led to it.",
      content = {
        @Content(
            mediaType = "application/json",
            schema = @Schema(implementation = ExplanationJson.class)),
        @Content(mediaType = "text/plain")
      })
  public CompletionStage<Response> why(
      @PathParam("reference") Ref ref,
      @QueryParam("format") @DefaultValue("json") TextOrJson format) {
    return ask(
        fleet -> Why.explain(fleet, ref),
        why ->
            (format == TextOrJson.json
                    ? json(ExplanationJson.of(why))
                    : text(out -> WhyReport.print(out, why)))
                .build());
  }

  @POST
  @Path("plan")
  @Blocking
  @Operation(
      operationId = "plan",
      summary = "What a change would do; nothing is applied",
      description =
          "TARGETS is Node/NAME, Cluster/NAME, Node[SELECTOR] or Cluster[SELECTOR]. The body may have changed objects.")
  @APIResponse(
      responseCode = "200",
      description = "The difference from today.",
      headers = @Header(name = EVICTIONS_ADDED, schema = @Schema(type = SchemaType.INTEGER)),
      content = {
        @Content(mediaType = "application/json", schema = @Schema(implementation = PlanJson.class)),
        @Content(mediaType = "text/plain")
      })
  public CompletionStage<Response> plan(
      @Parameter(description = "TARGETS=KEY[=VALUE]:EFFECT") @QueryParam("taint")
          List<String> taints,
      @Parameter(description = "TARGETS=KEY[:EFFECT]") @QueryParam("untaint") List<String> untaints,
      @Parameter(description = "TARGETS=TYPE=STATUS") @QueryParam("condition")
          List<String> conditions,
      @QueryParam("format") @DefaultValue("json") PlanFormat format,
      @Parameter(description = "The most entries of each list.") @QueryParam("limit")
          @Nullable Long limit,
      @Context HttpHeaders headers,
      InputStream body) {
    List<TargetEdit> edits =
        Stream.of(
                edits("untaint", untaints, TargetEdit::untaint),
                edits("taint", taints, TargetEdit::taint),
                edits("condition", conditions, TargetEdit::condition))
            .flatMap(List::stream)
            .toList();
    FleetChange change =
        new FleetChange(
            bodies.admit(
                headers, body, in -> new ManifestReader().read(RequestBodies.SOURCE, in).finish()),
            edits);
    if (change.isEmpty()) {
      throw new Refusal(
          Refusal.Cause.UNREADABLE,
          "name a change: ?taint=, ?untaint=, ?condition=, or changed objects as the body");
    }
    return ask(
        fleet -> Planner.plan(fleet, change),
        plan -> {
          Response.ResponseBuilder answer =
              switch (format) {
                case text -> text(out -> PlanReport.print(out, plan));
                case markdown -> text(out -> PlanReport.printMarkdown(out, plan));
                case json -> json(PlanJson.of(plan, requireNonNullElse(limit, Long.MAX_VALUE)));
              };
          return answer.header(EVICTIONS_ADDED, plan.evictionsToGate()).build();
        });
  }

  private static List<TargetEdit> edits(
      String name, List<String> texts, BiFunction<String, String, TargetEdit> kind) {
    return texts.stream()
        .map(each -> QueryCheck.parsed(name, each, text -> TargetEdit.parse(text, kind)))
        .toList();
  }

  /** A worker writes the answer, so that a slow client holds up no other question. */
  private <T> CompletionStage<Response> ask(
      Function<Simulation, T> question, Function<T, Response> answer) {
    return running.withAllFacts().questions().ask(question).thenApplyAsync(answer, workers);
  }

  private static Response.ResponseBuilder json(Object answer) {
    return Response.ok(answer, "application/json");
  }

  private static Response.ResponseBuilder text(Consumer<PrintWriter> printer) {
    return Response.ok(Terminal.captured(printer), "text/plain; charset=utf-8");
  }
}
