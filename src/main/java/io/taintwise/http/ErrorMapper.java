package io.taintwise.http;

import io.taintwise.http.request.RequestBodies;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.service.Log;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Turns every failure into {@code application/problem+json}. */
@Provider
public final class ErrorMapper implements ExceptionMapper<Throwable> {
  @Override
  public Response toResponse(Throwable fault) {
    // The framework wraps what a parameter's converter or a question throws.
    Refusal refusal = ExceptionUtils.throwableOfType(fault, Refusal.class);
    if (refusal != null) {
      return ErrorJson.of(refusal).response();
    }
    if (fault instanceof WebApplicationException routing) {
      return ErrorJson.noRoute(routing.getResponse().getStatusInfo()).response();
    }
    if (ExceptionUtils.indexOfType(fault, OutOfMemoryError.class) >= 0) {
      Log.warn("a request was refused, since the heap is full");
      return ErrorJson.of(RequestBodies.shortOfMemory()).response();
    }
    // A client that hangs up is no fault of the server's.
    if (!(fault instanceof IOException || fault instanceof UncheckedIOException)) {
      Log.bug("a request failed", fault);
    }
    String message = "an internal error, so nothing was decided; the server's log has the details";
    return ErrorJson.of("Internal error", 500, List.of(Problem.of(message)), null).response();
  }
}
