package io.taintwise.kube;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;

/** An API server's answer to one request. */
public final class ApiReply {

  private final Permission needed;
  private final int status;
  private final byte[] body;

  ApiReply(Permission needed, int status, byte[] body) {
    this.needed = needed;
    this.status = status;
    this.body = body;
  }

  public int status() {
    return status;
  }

  public byte[] body() {
    return body;
  }

  /** A missing node when the body is not JSON. */
  public JsonNode json() {
    return Json.parse(body);
  }

  /** Throws a {@link Refusal} unless the request succeeded. */
  public ApiReply succeeded() {
    if (status / 100 == 2) {
      return this;
    }
    String said = json().path("message").asText();
    String trouble =
        status == 403 && (said.isEmpty() || said.contains(" cannot "))
            ? needed.missing()
            : status == 401
                ? "the API server does not accept the credentials"
                : "cannot " + needed + ": status " + status;
    throw new Refusal(
        Refusal.Cause.UNAVAILABLE,
        trouble + (said.isEmpty() || status == 401 ? "" : " (" + said + ")"));
  }
}
