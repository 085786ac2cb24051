package io.taintwise.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taintwise.analysis.question.Arguments;
import io.taintwise.analysis.question.Format;
import io.taintwise.analysis.question.Question;
import io.taintwise.http.request.When;
import io.taintwise.report.Json;
import io.taintwise.report.Terminal;
import io.taintwise.simulation.Simulation;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs a route's query, such as why or plan, on the service's facts, and writes the HTTP response.
 */
@Singleton
public final class Answers {
  private final RunningService running;
  private final ExecutorService workers;

  Answers(RunningService running, ExecutorService workers) {
    this.running = running;
    this.workers = workers;
  }

  /**
   * No thread waits for the question's turn. A worker writes the answer, so that a slow client
   * holds up no other question.
   */
  public <T> CompletionStage<Response> ask(
      When when, Function<Simulation, T> question, Function<T, Response> answer) {
    return answering(running.forQuestion(when.at).ask(when.at, question), answer);
  }

  public <T> CompletionStage<Response> answering(
      CompletableFuture<T> work, Function<T, Response> answer) {
    return work.thenApplyAsync(answer, workers);
  }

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
            : text(out -> question.print(out, answer, format));
    question.measures().forEach((name, measure) -> response.header(name, measure.apply(answer)));
    return response.build();
  }

  /** For a request that no JAX-RS method has taken. */
  public static void send(RoutingContext request, Response response) {
    Object entity = response.getEntity();
    response
        .getHeaders()
        .forEach((name, values) -> request.response().putHeader(name, values.get(0).toString()));
    request.request().resume();
    request
        .response()
        .setStatusCode(response.getStatus())
        .end(
            Buffer.buffer(
                entity instanceof byte[] bytes ? bytes : entity.toString().getBytes(UTF_8)));
  }

  public static Response.ResponseBuilder json(Object answer) {
    return Response.ok(Json.bytes(answer), "application/json;charset=UTF-8");
  }

  static Response.ResponseBuilder text(Consumer<PrintWriter> printer) {
    return Response.ok(Terminal.captured(printer), "text/plain; charset=utf-8");
  }
}
