package io.taintwise.http;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.report.ProblemJson;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An error as RFC 9457 has it. */
@Schema(name = "Error")
public record ErrorJson(
    String type,
    String title,
    int status,
    String detail,
    List<ProblemJson> errors,
    @Schema(description = "After a rejected reload, the revision that is still active.")
        @Nullable String revision) {
  public static final String MEDIA_TYPE = "application/problem+json";

  public static ErrorJson of(Refusal refusal) {
    return of(refusal.why().title(), refusal.why().httpStatus(), refusal.problems(), null);
  }

  public static ErrorJson noRoute(Response.StatusType status) {
    Problem problem = Problem.of("no route takes this request; /q/openapi lists them");
    return of(status.getReasonPhrase(), status.getStatusCode(), List.of(problem), null);
  }

  public static ErrorJson of(
      String title, int status, List<Problem> problems, @Nullable String revision) {
    String more = problems.size() > 1 ? " (and " + (problems.size() - 1) + " more)" : "";
    String detail = problems.isEmpty() ? title : problems.get(0) + more;
    return new ErrorJson("about:blank", title, status, detail, ProblemJson.all(problems), revision);
  }

  public Response response() {
    return Response.status(status)
        .type(MEDIA_TYPE)
        .header("Retry-After", status == 503 || status == 429 ? "1" : null)
        .header("WWW-Authenticate", status == 401 ? "Bearer" : null)
        .entity(Json.bytes(this))
        .build();
  }
}
