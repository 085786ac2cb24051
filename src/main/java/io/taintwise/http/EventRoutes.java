package io.taintwise.http;

import io.taintwise.engine.Action;
import io.taintwise.fleet.store.Event;
import io.taintwise.fleet.store.EventLog;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The event log, as pages or as a stream. On Vert.x itself, which lets a stream wait for a slow
 * reader without a thread.
 */
@Singleton
public final class EventRoutes {
  private static final int LONGEST_PAGE = 10_000;

  void register(@Observes Router router) {
    router.get("/v1/events").blockingHandler(EventRoutes::answer, false);
  }

  private static void answer(RoutingContext context) {
    try {
      Map<String, List<String>> parameters = new HashMap<>();
      context
          .queryParams()
          .forEach(
              (name, value) ->
                  parameters.computeIfAbsent(name, first -> new ArrayList<>()).add(value));
      String resumed = context.request().getHeader("Last-Event-ID");
      if (resumed != null) {
        parameters.put("after", List.of(resumed));
      }
      Query query =
          new Query(
              parameters,
              "after",
              "limit",
              "follow",
              "type",
              "action",
              "workload",
              "target",
              "namespace",
              "rule");
      Long after = query.has("after") ? (Long) query.number("after", 0, 0, Long.MAX_VALUE) : null;
      EventLog.Filter filter =
          new EventLog.Filter(
              query.all("type", Event.Type::parse),
              Objects.toString(query.get("action", Action::parse), ""),
              query.writtenReference("workload"),
              query.writtenReference("target"),
              query.text("namespace"),
              query.text("rule"));
      EventLog log = Server.service().fleet().store().events();
      if (query.flag("follow")
          || String.valueOf(context.request().getHeader("Accept")).contains("text/event-stream")) {
        EventStream.open(context, log, filter, after);
        return;
      }
      EventLog.Page page =
          log.page(after, filter, (int) query.number("limit", 1000, 1, LONGEST_PAGE));
      context
          .response()
          .putHeader("Content-Type", "application/json")
          .end(
              Buffer.buffer(
                  Json.bytes(
                      json ->
                          json.each("events", page.events(), (out, entry) -> entry.write(out))
                              .put("next", page.next())
                              .put("latest", page.latest()))));
    } catch (Refusal refusal) {
      Gate.refuse(context, refusal);
    }
  }
}
