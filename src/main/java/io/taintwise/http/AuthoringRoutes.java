package io.taintwise.http;

import io.taintwise.authoring.TargetEdit;
import io.taintwise.authoring.plan.Changes;
import io.taintwise.authoring.plan.Plan;
import io.taintwise.authoring.plan.PlanReport;
import io.taintwise.authoring.plan.Planner;
import io.taintwise.authoring.why.Explanation;
import io.taintwise.authoring.why.Why;
import io.taintwise.authoring.why.WhyReport;
import io.taintwise.fact.Ref;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Terminal;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code why} and {@code plan} on the facts held. Neither changes anything. */
@Path("/v1")
public final class AuthoringRoutes {
  /** Lets a client gate on a plan in any format. */
  public static final String EVICTIONS_ADDED = "Taintwise-Evictions-Added";

  /** Each plan holds a second copy of the session. */
  private static final Semaphore PLANNING = new Semaphore(1, true);

  private static final long LONGEST_WAIT_SECONDS = 10;

  @GET
  @Path("why/{reference: .+}")
  public Response why(@Context UriInfo uri, @PathParam("reference") String reference) {
    String format = format(new Query(uri, "format"), "json", "text");
    Ref ref = Query.reference(reference);
    Explanation why = Server.completeFleet().ask(evaluation -> Why.explain(evaluation, ref));
    return format.equals("json")
        ? Answers.json(WhyReport.json(why))
        : text(out -> WhyReport.print(out, why));
  }

  @POST
  @Path("plan")
  public Response plan(@Context UriInfo uri, @Context HttpHeaders headers, InputStream body) {
    Query query = new Query(uri, "taint", "untaint", "condition", "format", "limit");
    String format = format(query, "json", "text", "markdown");
    int limit = (int) query.number("limit", Integer.MAX_VALUE, 0, Integer.MAX_VALUE);
    List<TargetEdit> edits =
        Stream.of(
                query.all("untaint", text -> TargetEdit.parse(text, TargetEdit::untaint)),
                query.all("taint", text -> TargetEdit.parse(text, TargetEdit::taint)),
                query.all("condition", text -> TargetEdit.parse(text, TargetEdit::condition)))
            .flatMap(List::stream)
            .toList();
    Plan plan =
        Bodies.admit(
            headers,
            body,
            in -> plan(new Changes(new ManifestReader().read(Bodies.SOURCE, in).finish(), edits)));
    return Response.fromResponse(
            switch (format) {
              case "text" -> text(out -> PlanReport.print(out, plan));
              case "markdown" -> text(out -> PlanReport.printMarkdown(out, plan));
              default -> Answers.streamed(PlanReport.json(plan, limit));
            })
        .header(EVICTIONS_ADDED, plan.evictionsToGate())
        .build();
  }

  private static Plan plan(Changes changes) {
    if (changes.isEmpty()) {
      throw new Refusal(
          Refusal.Cause.UNREADABLE,
          "name a change: ?taint=, ?untaint=, ?condition=, or changed objects as the body");
    }
    try {
      if (!PLANNING.tryAcquire(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS)) {
        throw new Refusal(
            Refusal.Cause.UNAVAILABLE, "other plans are under way; try again shortly");
      }
    } catch (InterruptedException stopping) {
      throw new Refusal(Refusal.Cause.UNAVAILABLE, "the service is stopping");
    }
    try {
      Planner.Baseline today = Server.completeFleet().read(Planner.Baseline::of);
      return Planner.plan(today, changes, today.rules());
    } finally {
      PLANNING.release();
    }
  }

  private static String format(Query query, String... known) {
    String format = query.has("format") ? query.text("format") : known[0];
    if (!List.of(known).contains(format)) {
      throw Query.refused("format", "must be one of " + String.join(", ", known));
    }
    return format;
  }

  private static Response text(Consumer<PrintWriter> printer) {
    return Response.ok(Terminal.captured(printer), "text/plain; charset=utf-8").build();
  }
}
