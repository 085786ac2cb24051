package io.taintwise.http.fleet;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Result;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.http.RunningService;
import io.taintwise.http.events.EventRoutes;
import io.taintwise.http.request.DecisionFilter;
import io.taintwise.http.request.Paging;
import io.taintwise.http.request.QueryCheck;
import io.taintwise.http.request.RequestBodies;
import io.taintwise.http.request.When;
import io.taintwise.manifest.Input;
import io.taintwise.report.DecisionJson;
import io.taintwise.report.DoubtJson;
import io.taintwise.report.ResultJson;
import io.taintwise.report.WarningJson;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.service.store.EventLog;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The decisions on a request's body, and on the facts held. */
@Path("/v1")
public final class DecisionRoutes {
  /** How decisions are sorted. */
  public enum Order {
    target,
    at
  }

  @Inject RunningService running;
  @Inject RequestBodies bodies;

  @POST
  @Path("evaluate")
  @Operation(operationId = "evaluate", summary = "Evaluate the body alone; nothing is kept")
  @RequestBody(description = "Manifests")
  public ResultJson evaluate(
      @Parameter(description = "The present by default.") @QueryParam("now") @Nullable Instant now,
      @Parameter(description = "Leave out the brakes that count targets.")
          @QueryParam("partial")
          @DefaultValue("false")
          Boolean partial,
      @Parameter(description = "Waive the doubts with this code.") @QueryParam("assume")
          List<String> assume,
      @Context RoutingContext request) {
    List<WarningCode> assumed = QueryCheck.assumed(assume);
    return bodies.admit(
        request,
        in -> {
          RuleSet rules = running.service().fleet().rules();
          Input input = RequestBodies.manifests(in, rules);
          Instant at = requireNonNullElse(now, Instant.now().truncatedTo(ChronoUnit.SECONDS));
          return ResultJson.of(
              Evaluation.once(rules, input, RunOptions.oneShot(partial), at, assumed));
        });
  }

  @GET
  @Path("decisions")
  @Operation(
      operationId = "decisions",
      summary = "The result for the facts held now",
      description =
          "With any parameter but `at`, only `decisions`, `warnings` and `doubts` are filled, and `total` is added. The Last-Event-ID header says where to follow the events from.")
  public RestResponse<ResultJson> decisions(
      @BeanParam DecisionFilter filter,
      @QueryParam("order") @DefaultValue("target") Order order,
      @BeanParam Paging page,
      @BeanParam When when,
      @Context UriInfo uri) {
    record Reading(Result result, long lastEvent) {}
    boolean whole = Set.of("at").containsAll(uri.getQueryParameters().keySet());
    EventLog events = running.service().fleet().store().events();
    Function<Evaluation, Result> found =
        evaluation -> whole ? evaluation.result(List.of()) : filtered(evaluation, filter);
    Reading reading = running.read(when, then -> new Reading(found.apply(then), events.latest()));
    ResultJson answer =
        whole ? ResultJson.of(reading.result()) : pageOf(reading.result(), order, page);
    return RestResponse.ResponseBuilder.ok(answer)
        .header(EventRoutes.LAST_EVENT, reading.lastEvent())
        .build();
  }

  private static Result filtered(Evaluation evaluation, DecisionFilter filter) {
    List<Decision> wanted = filter.wanted(evaluation).toList();
    List<Warning> warnings = evaluation.warnings(List.of());
    return new Result(
        evaluation.now(),
        evaluation.rules().revision(),
        List.of(),
        wanted,
        List.of(),
        warnings,
        evaluation.doubts().standing());
  }

  private static ResultJson pageOf(Result found, Order order, Paging page) {
    Comparator<Decision> sorting =
        order == Order.target
            ? naturalOrder()
            : comparing(Decision::at, nullsLast(Comparator.<Instant>naturalOrder()))
                .thenComparing(naturalOrder());
    return new ResultJson(
        found.now(),
        found.revision(),
        List.of(),
        DecisionJson.all(
            page.of(found.decisions().stream().sorted(sorting), Long.MAX_VALUE), found.now()),
        List.of(),
        WarningJson.all(found.warnings()),
        DoubtJson.all(found.doubts()),
        found.decisions().size());
  }
}
