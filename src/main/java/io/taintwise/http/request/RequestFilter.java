package io.taintwise.http.request;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.taintwise.http.Answers;
import io.taintwise.problem.Refusal;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.concurrent.atomic.AtomicInteger;

/** Checks access and limits concurrent requests, before any route runs. */
@Singleton
public final class RequestFilter {
  private static final int FIRST = 1000;
  private static final int MOST_REQUESTS = 500;

  private final AtomicInteger underWay = new AtomicInteger();

  @Inject AccessControl access;
  @Inject RequestBodies bodies;

  /** The request's Accept header, which the routes do not see. */
  public static String acceptedTypes(RoutingContext context) {
    return context.get("Accept", "");
  }

  void register(@Observes Filters filters) {
    filters.register(this::admit, FIRST);
  }

  private void admit(RoutingContext context) {
    HttpServerRequest request = context.request();
    context.response().putHeader("X-Content-Type-Options", "nosniff");
    try {
      access.check(request, context.normalizedPath());
      if (context.normalizedPath().startsWith("/v1/")) {
        count(context);
        // A route's answer has one type, or the one that ?format= names, whatever the client
        // accepts.
        context.put("Accept", requireNonNullElse(request.getHeader("Accept"), ""));
        request.headers().remove("Accept");
        if (request.method().equals(HttpMethod.POST) || request.method().equals(HttpMethod.PUT)) {
          bodies.receive(context);
          return;
        }
      }
    } catch (Refusal refusal) {
      Answers.refuse(context, refusal);
      return;
    } catch (IllegalArgumentException badPath) {
      Answers.refuse(
          context, new Refusal(Refusal.Cause.UNREADABLE, "the path is not well encoded"));
      return;
    }
    context.next();
  }

  private void count(RoutingContext context) {
    context.addEndHandler(ended -> underWay.decrementAndGet());
    if (underWay.incrementAndGet() > MOST_REQUESTS) {
      throw new Refusal(
          Refusal.Cause.UNAVAILABLE, MOST_REQUESTS + " requests are under way; try again shortly");
    }
  }
}
