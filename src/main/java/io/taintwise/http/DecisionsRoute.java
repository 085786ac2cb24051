package io.taintwise.http;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Decision;
import io.taintwise.engine.Result;
import io.taintwise.fleet.Fleet;
import io.taintwise.report.ResultJson;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** The decisions on the facts held. */
@Path("/v1/decisions")
public final class DecisionsRoute {
  /** A client that follows the events from this one on misses nothing. */
  private static final String LAST_EVENT = "Last-Event-ID";

  private record Reading(Result result, long lastEvent) {}

  @GET
  public Response decisions(@Context UriInfo uri) {
    Query query = new Query(uri, DecisionFilter.parametersAnd("order", "offset", "limit"));
    DecisionFilter filter = DecisionFilter.of(query);
    boolean whole = uri.getQueryParameters().isEmpty();
    Comparator<Decision> order =
        requireNonNullElse(query.get("order", DecisionsRoute::order), naturalOrder());
    long offset = query.number("offset", 0, 0, Integer.MAX_VALUE);
    long limit = query.number("limit", Integer.MAX_VALUE, 0, Integer.MAX_VALUE);
    Fleet fleet = Server.completeFleet();
    Reading reading =
        fleet.read(
            evaluation ->
                new Reading(
                    whole
                        ? evaluation.result(List.of())
                        : new Result(
                            evaluation.now(),
                            evaluation.rules().revision(),
                            List.of(),
                            evaluation
                                .decisions()
                                .filter(each -> filter.wants(each, evaluation.now()))
                                .toList(),
                            List.of(),
                            List.of()),
                    fleet.store().events().latest()));
    Result found = reading.result();
    Response answer =
        whole
            ? Answers.result(found)
            : Answers.streamed(
                json -> {
                  ResultJson.result(
                          new Result(
                              found.now(),
                              found.revision(),
                              List.of(),
                              found.decisions().stream()
                                  .sorted(order)
                                  .skip(offset)
                                  .limit(limit)
                                  .toList(),
                              List.of(),
                              List.of()))
                      .accept(json);
                  json.put("total", found.decisions().size());
                });
    return Response.fromResponse(answer).header(LAST_EVENT, reading.lastEvent()).build();
  }

  private static Comparator<Decision> order(String name) {
    return switch (name) {
      case "target" -> naturalOrder();
      case "at" ->
          comparing(Decision::at, nullsLast(Comparator.<Instant>naturalOrder()))
              .thenComparing(naturalOrder());
      default -> throw new IllegalArgumentException("must be target or at");
    };
  }
}
