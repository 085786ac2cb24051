package io.taintwise.http.fleet;

import io.taintwise.http.RunningService;
import io.taintwise.http.request.RequestBodies;
import io.taintwise.service.alerts.AlertWriter;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;

/** Takes Alertmanager's webhook. */
@Path("/v1/alerts")
public final class AlertRoutes {

  @Inject RunningService running;
  @Inject RequestBodies bodies;

  /** While the targets are still loading, the answer is 503, and Alertmanager tries again. */
  @POST
  @Operation(operationId = "alerts", summary = "Make alerts conditions of their nodes and clusters")
  @RequestBody(description = "Alertmanager's webhook body")
  public AlertWriter.Receipt alerts(@Context RoutingContext request) {
    return bodies.admit(
        request, in -> running.withAllFacts().alerts().submit(RequestBodies.SOURCE, in));
  }
}
