package io.taintwise.http;

import io.taintwise.engine.Result;
import io.taintwise.problem.Problem;
import io.taintwise.report.Json;
import io.taintwise.report.ResultJson;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.List;

/** The shapes of an answer. */
final class Answers {
  static final String PROBLEM_JSON = "application/problem+json";

  private Answers() {}

  static Response json(Json.Body body) {
    return Response.ok(Json.bytes(body), "application/json").build();
  }

  /** For an answer that may be too large to hold twice. */
  static Response streamed(Json.Body body) {
    return Response.ok((StreamingOutput) out -> Json.compact(out, body), "application/json")
        .build();
  }

  static Response result(Result result) {
    boolean small =
        result.targets().size() + result.decisions().size() < 200
            && result.placements().stream().mapToInt(each -> each.workloads().size()).sum() < 200;
    return small ? json(ResultJson.result(result)) : streamed(ResultJson.result(result));
  }

  static Response problem(String title, int status, List<Problem> problems) {
    return Response.status(status)
        .type(PROBLEM_JSON)
        .header("Retry-After", status == 503 || status == 429 ? "1" : null)
        .entity(Json.bytes(ResultJson.problems(title, status, problems)))
        .build();
  }
}
