package io.taintwise.http;

import io.taintwise.analysis.question.Arguments;
import io.taintwise.analysis.question.Format;
import io.taintwise.analysis.question.Question;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.report.Terminal;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Writes HTTP responses. */
public final class Answers {
  public static final String TEXT = "text/plain; charset=utf-8";

  private Answers() {}

  /** Tells whether the client has gone away. */
  public static BooleanSupplier abandonment(RoutingContext request) {
    AtomicBoolean ended = new AtomicBoolean(request.response().closed());
    request.addEndHandler(how -> ended.set(true));
    return ended::get;
  }

  public static <A> Response of(Question<A> question, A answer, Arguments given, Format format) {
    Response.ResponseBuilder response =
        format == Format.json
            ? json(question.json(answer, given))
            : Response.ok(Terminal.captured(out -> question.print(out, answer, format)), TEXT);
    question.measures().forEach((name, measure) -> response.header(name, measure.apply(answer)));
    return response.build();
  }

  /** For a request that no JAX-RS method has taken. */
  public static void send(RoutingContext request, Response response) {
    HttpServerResponse out = request.response().setStatusCode(response.getStatus());
    response.getHeaders().forEach((name, values) -> out.putHeader(name, values.get(0).toString()));
    Object entity = response.getEntity();
    request.request().resume();
    out.end(
        entity instanceof byte[] bytes ? Buffer.buffer(bytes) : Buffer.buffer(entity.toString()));
  }

  public static void refuse(RoutingContext request, Refusal refusal) {
    send(request, ErrorJson.of(refusal).response());
  }

  public static Response.ResponseBuilder json(Object answer) {
    return Response.ok(Json.bytes(answer), "application/json;charset=UTF-8");
  }
}
