package io.taintwise.http.request;

import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The time that a question is about. */
public final class When {
  @Parameter(
      description =
          "A time in the history, for the answer as it was then. One outside it gets 410.")
  @QueryParam("at")
  public @Nullable Instant at;
}
