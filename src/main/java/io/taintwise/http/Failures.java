package io.taintwise.http;

import io.taintwise.fleet.Log;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Turns every failure into {@code application/problem+json}. */
@Provider
public final class Failures implements ExceptionMapper<Throwable> {
  @Override
  public Response toResponse(Throwable fault) {
    if (fault instanceof Refusal refusal) {
      return Answers.problem(refusal.why().title(), refusal.why().httpStatus(), refusal.problems());
    }
    if (fault instanceof WebApplicationException routing) {
      Response.StatusType status = routing.getResponse().getStatusInfo();
      return Answers.problem(
          status.getReasonPhrase(),
          status.getStatusCode(),
          List.of(Problem.of("no route takes this request; /q/openapi lists them")));
    }
    if (fault instanceof OutOfMemoryError) {
      return toResponse(Bodies.shortOfMemory());
    }
    // A client that hangs up is no fault of the server's.
    if (!(fault instanceof IOException || fault instanceof UncheckedIOException)) {
      Log.bug("a request failed", fault);
    }
    return Answers.problem(
        "Internal error",
        500,
        List.of(
            Problem.of(
                "an internal error, so nothing was decided; the server's log has the details")));
  }
}
