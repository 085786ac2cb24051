package io.taintwise.http;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.engine.Evaluation;
import io.taintwise.fact.RunOptions;
import io.taintwise.manifest.CrossChecks;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestReader;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Evaluates a request's body alone, and keeps nothing. */
@Path("/v1/evaluate")
public final class EvaluateRoute {
  @POST
  public Response evaluate(@Context UriInfo uri, @Context HttpHeaders headers, InputStream body) {
    Query query = new Query(uri, "now", "partial");
    Instant now =
        requireNonNullElse(query.instant("now"), Instant.now().truncatedTo(ChronoUnit.SECONDS));
    RunOptions options = RunOptions.oneShot(query.flag("partial"));
    return Bodies.admit(
        headers,
        body,
        in -> {
          Input input = CrossChecks.finishComplete(new ManifestReader().read(Bodies.SOURCE, in));
          return Answers.result(
              Evaluation.once(Server.service().fleet().rules(), input, options, now));
        });
  }
}
