package io.taintwise.http;

import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.Blocking;
import io.taintwise.analysis.plan.Plan;
import io.taintwise.analysis.plan.PlanCount;
import io.taintwise.analysis.plan.PlanJson;
import io.taintwise.analysis.plan.PlanReport;
import io.taintwise.analysis.plan.Planner;
import io.taintwise.analysis.plan.Prognosis;
import io.taintwise.analysis.plan.ZoneRoom;
import io.taintwise.analysis.why.ExplanationJson;
import io.taintwise.analysis.why.Why;
import io.taintwise.analysis.why.WhyReport;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.Formats;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.UnknownPlugins;
import io.taintwise.problem.Refusal;
import io.taintwise.service.shadow.Shadow;
import io.taintwise.simulation.FleetChange;
import io.taintwise.simulation.TargetEdit;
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
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.headers.Header;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

/**
 * Questions about the facts held. None changes anything, and none holds a thread while it waits its
 * turn.
 */
@Path("/v1")
public final class QuestionRoutes {
  /** The forms of a plan. */
  public enum PlanFormat {
    json,
    text,
    markdown
  }

  private final RequestBodies bodies;
  private final Answers answers;
  private final RunningService running;

  QuestionRoutes(RequestBodies bodies, Answers answers, RunningService running) {
    this.running = running;
    this.bodies = bodies;
    this.answers = answers;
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
      @QueryParam("format") @DefaultValue("json") Answers.TextOrJson format,
      @BeanParam When when) {
    return answers.ask(
        when,
        fleet -> Why.explain(fleet, ref),
        why -> Answers.in(format, () -> ExplanationJson.of(why), out -> WhyReport.print(out, why)));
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
      headers = {
        @Header(name = PlanCount.EVICTIONS_HEADER, schema = @Schema(type = SchemaType.INTEGER)),
        @Header(name = PlanCount.PENDING_HEADER, schema = @Schema(type = SchemaType.INTEGER)),
        @Header(name = PlanCount.WARNINGS_HEADER, schema = @Schema(type = SchemaType.INTEGER)),
        @Header(name = PlanCount.LOST_HEADER, schema = @Schema(type = SchemaType.INTEGER))
      },
      content = {
        @Content(mediaType = "application/json", schema = @Schema(implementation = PlanJson.class)),
        @Content(mediaType = "text/plain")
      })
  @RequestBody(description = "Manifests")
  public CompletionStage<Response> plan(
      @Parameter(description = "TARGETS=KEY[=VALUE]:EFFECT") @QueryParam("taint")
          List<String> taints,
      @Parameter(description = "TARGETS=KEY[:EFFECT]") @QueryParam("untaint") List<String> untaints,
      @Parameter(description = "TARGETS=TYPE=STATUS") @QueryParam("condition")
          List<String> conditions,
      @Parameter(description = "TARGETS") @QueryParam("cordon") List<String> cordons,
      @Parameter(description = "TARGETS") @QueryParam("uncordon") List<String> uncordons,
      @Parameter(description = "TARGETS") @QueryParam("remove") List<String> removals,
      @Parameter(description = "How long to play it forward at most.")
          @QueryParam("for")
          @DefaultValue("7d")
          String length,
      @QueryParam("format") @DefaultValue("json") PlanFormat format,
      @Parameter(description = "The most entries of each list.") @QueryParam("limit")
          @Nullable Long limit,
      @Parameter(description = "Add each zone's free cpu and memory to the JSON.")
          @QueryParam("room")
          @DefaultValue("false")
          Boolean room,
      @BeanParam When when,
      @Context RoutingContext request) {
    Map<String, List<String>> texts =
        Map.of(
            "taint",
            taints,
            "untaint",
            untaints,
            "condition",
            conditions,
            "cordon",
            cordons,
            "uncordon",
            uncordons,
            "remove",
            removals);
    List<TargetEdit> edits =
        TargetEdit.KINDS.stream()
            .flatMap(
                kind ->
                    texts.getOrDefault(kind, List.of()).stream()
                        .map(
                            each ->
                                QueryCheck.parsed(
                                    kind, each, text -> TargetEdit.parse(kind, text))))
            .toList();
    Duration span = QueryCheck.parsed("for", length, Formats::span);
    FleetChange change =
        new FleetChange(
            bodies.admit(
                request,
                in ->
                    UnknownPlugins.finishRefusing(
                        new ManifestReader(running.service().readers().paths())
                            .read(RequestBodies.SOURCE, in),
                        running.service().fleet().rules()::settings)),
            edits);
    if (change.isEmpty()) {
      throw new Refusal(
          Refusal.Cause.UNREADABLE,
          "name a change: ?taint=, ?untaint=, ?condition=, ?cordon=, ?remove=, or changed objects as the body");
    }
    record Planned(Plan plan, @Nullable List<ZoneRoom> zones) {}
    return answers.ask(
        when,
        fleet -> {
          Map<String, ZoneRoom.Room> before = room ? ZoneRoom.now(fleet) : Map.of();
          Plan plan = Planner.plan(fleet, change, span);
          return new Planned(plan, room ? ZoneRoom.compare(before, ZoneRoom.now(fleet)) : null);
        },
        planned -> written(planned.plan(), planned.zones(), format, limit));
  }

  @GET
  @Path("outlook")
  @Blocking
  @Operation(
      operationId = "outlook",
      summary = "What will happen if nothing changes",
      description = "The filters pick among the evictions.")
  @APIResponse(
      responseCode = "200",
      description = "The evictions, the applications at risk, and what stays Pending.",
      content =
          @Content(
              mediaType = "application/json",
              schema = @Schema(implementation = Prognosis.class)))
  public CompletionStage<Response> outlook(
      @BeanParam DecisionFilter filter,
      @Parameter(description = "The most entries of each list.")
          @QueryParam("limit")
          @DefaultValue("100")
          Long limit,
      @BeanParam When when) {
    return answers.ask(
        when,
        fleet -> {
          Instant now = fleet.now();
          return Prognosis.of(fleet, each -> filter.wants(each, now), limit);
        },
        outlook -> Answers.json(outlook).build());
  }

  @GET
  @Path("shadow")
  @Blocking
  @Operation(
      operationId = "shadow",
      summary = "How the shadow set differs from the rules in force",
      description = "It gets 422 while the shadow set does not load or run.")
  @APIResponse(
      responseCode = "200",
      description = "The difference, as a plan.",
      content = {
        @Content(mediaType = "application/json", schema = @Schema(implementation = PlanJson.class)),
        @Content(mediaType = "text/plain")
      })
  public CompletionStage<Response> shadow(
      @QueryParam("format") @DefaultValue("json") PlanFormat format,
      @Parameter(description = "The most entries of each list.") @QueryParam("limit")
          @Nullable Long limit) {
    Shadow shadow =
        running
            .withAllFacts()
            .shadow()
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Cause.NOT_FOUND,
                        "there is no shadow set; start the service with --shadow-rules or --shadow-policies"));
    return answers.answering(shadow.plan(), plan -> written(plan, null, format, limit));
  }

  private static Response written(
      Plan plan, @Nullable List<ZoneRoom> room, PlanFormat format, @Nullable Long limit) {
    Response.ResponseBuilder answer =
        switch (format) {
          case text -> Answers.text(out -> PlanReport.print(out, plan));
          case markdown -> Answers.text(out -> PlanReport.printMarkdown(out, plan));
          case json ->
              Answers.json(PlanJson.of(plan, requireNonNullElse(limit, Long.MAX_VALUE), room));
        };
    Stream.of(PlanCount.values()).forEach(count -> answer.header(count.header(), count.of(plan)));
    return answer.build();
  }
}
