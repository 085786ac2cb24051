package io.taintwise.http;

import io.taintwise.analysis.Pace;
import io.taintwise.report.Terminal;
import io.taintwise.simulation.Simulation;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Puts a question to the facts held, and writes its answer. */
@Singleton
public final class Answers {
  /** The forms of most answers. */
  public enum TextOrJson {
    json,
    text
  }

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
  <T> CompletionStage<Response> ask(
      When when, Function<Simulation, T> question, Function<T, Response> answer) {
    return answering(running.forQuestion(when).ask(when.at, question), answer);
  }

  /** For a long question, which ends when its client goes away. */
  <T> CompletionStage<Response> askApart(
      When when,
      RoutingContext request,
      BiFunction<Simulation, Pace, T> question,
      Function<T, Response> answer) {
    return answering(
        running.forQuestion(when).askApart(when.at, question, abandonment(request)), answer);
  }

  <T> CompletionStage<Response> answering(CompletableFuture<T> work, Function<T, Response> answer) {
    return work.thenApplyAsync(answer, workers);
  }

  /** Tells whether the client has gone away. */
  static BooleanSupplier abandonment(RoutingContext request) {
    AtomicBoolean ended = new AtomicBoolean(request.response().closed());
    request.addEndHandler(how -> ended.set(true));
    return ended::get;
  }

  static Response in(TextOrJson format, Supplier<Object> json, Consumer<PrintWriter> printer) {
    return (format == TextOrJson.json ? json(json.get()) : text(printer)).build();
  }

  static Response.ResponseBuilder json(Object answer) {
    return Response.ok(answer, "application/json");
  }

  static Response.ResponseBuilder text(Consumer<PrintWriter> printer) {
    return Response.ok(Terminal.captured(printer), "text/plain; charset=utf-8");
  }
}
