package io.taintwise.http;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.taintwise.engine.Action;
import io.taintwise.engine.Evaluation;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Target;
import io.taintwise.fact.Workload;
import io.taintwise.fleet.Service;
import io.taintwise.live.Enforcer;
import io.taintwise.live.Live;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Counts;
import io.taintwise.report.Json;
import io.taintwise.report.ResultJson;
import io.taintwise.rulebook.BuiltIn;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Small answers about a large fleet. */
@Path("/v1")
public final class OverviewRoutes {
  private static final int MOST_STEPS = 120;

  /** Answers even while the facts are incomplete or the rules fail, to say so. */
  @GET
  @Path("status")
  public Response status(@Context UriInfo uri) {
    Query.none(uri);
    Service service = Server.service();
    return Answers.json(
        json -> {
          json.put("now", Instant.now().truncatedTo(ChronoUnit.SECONDS))
              .put("version", BuiltIn.version())
              .put("revision", service.fleet().rules().revision())
              .each("errors", service.reloader().errors(), ResultJson::problem);
          Refusal failure = service.fleet().failure();
          if (failure != null) {
            json.each("failure", failure.problems(), ResultJson::problem);
          }
          Server.running().live().ifPresent(live -> json.object("live", out -> live(out, live)));
        });
  }

  private static void live(Json json, Live live) {
    Optional<Enforcer> enforcer = live.enforcer();
    json.put("apiServer", live.address())
        .put("enforce", live.duties())
        .put("leading", enforcer.map(Enforcer::isLeading).orElse(false))
        .putAny("doubt", live.doubt())
        .putAny("leaseError", enforcer.map(Enforcer::obstacle).orElse(""));
  }

  @GET
  @Path("summary")
  public Response summary(@Context UriInfo uri) {
    DecisionFilter filter = DecisionFilter.of(new Query(uri, DecisionFilter.parametersAnd()));
    return Answers.json(Server.completeFleet().read(evaluation -> summary(evaluation, filter)));
  }

  private static Json.Body summary(Evaluation evaluation, DecisionFilter filter) {
    Instant now = evaluation.now();
    String revision = evaluation.rules().revision();
    Map<String, Long> facts =
        evaluation.objects().keySet().stream().collect(groupingBy(Ref::kind, counting()));
    Counts counts = new Counts();
    NavigableMap<Instant, Long> coming = new TreeMap<>();
    evaluation
        .decisions()
        .filter(each -> filter.wants(each, now))
        .forEach(
            each -> {
              counts.add(each, now);
              if (each.action() == Action.EVICT && !each.isDue(now)) {
                coming.merge(requireNonNull(each.at()), 1L, Long::sum);
              }
            });
    return json ->
        json.put("now", now)
            .put("revision", revision)
            .put("facts", new TreeMap<>(facts))
            .object("counts", counts::write)
            .each(
                "timeline",
                inSteps(coming).entrySet(),
                (out, step) -> out.put("at", step.getKey()).put("evictions", step.getValue()));
  }

  /** Merges deadlines that lie close together under the earliest of them. */
  private static NavigableMap<Instant, Long> inSteps(NavigableMap<Instant, Long> coming) {
    if (coming.size() <= MOST_STEPS) {
      return coming;
    }
    Duration step = Duration.between(coming.firstKey(), coming.lastKey()).dividedBy(MOST_STEPS - 1);
    NavigableMap<Instant, Long> merged = new TreeMap<>();
    coming.forEach(
        (at, count) ->
            merged.merge(
                merged.isEmpty() || at.isAfter(merged.lastKey().plus(step)) ? at : merged.lastKey(),
                count,
                Long::sum));
    return merged;
  }

  /** The targets and workloads whose names contain some text. */
  @GET
  @Path("search")
  public Response search(@Context UriInfo uri) {
    Query query = new Query(uri, "name", "offset", "limit");
    String name = query.text("name");
    long offset = query.number("offset", 0, 0, Integer.MAX_VALUE);
    long limit = query.number("limit", 100, 0, Integer.MAX_VALUE);
    List<Ref> found =
        Server.completeFleet()
            .inspect(
                objects ->
                    objects.values().stream()
                        .filter(
                            each ->
                                each.ref().name().contains(name)
                                    && (each.fact() instanceof Target
                                        || each.fact() instanceof Workload))
                        .map(ManifestObject::ref)
                        .toList());
    return Answers.streamed(
        json ->
            json.put("references", found.stream().sorted().skip(offset).limit(limit).toList())
                .put("total", found.size()));
  }
}
