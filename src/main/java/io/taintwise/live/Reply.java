package io.taintwise.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.taintwise.problem.Refusal;
import java.io.IOException;

/** An API server's answer to one request. */
final class Reply {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private final Permission needed;
  private final int status;
  private final byte[] body;

  Reply(Permission needed, int status, byte[] body) {
    this.needed = needed;
    this.status = status;
    this.body = body;
  }

  int status() {
    return status;
  }

  byte[] body() {
    return body;
  }

  /** A missing node when the body is not JSON. */
  JsonNode json() {
    return parse(body);
  }

  static JsonNode parse(byte[] text) {
    try {
      return MAPPER.readTree(text);
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }

  /** Throws a {@link Refusal} unless the request succeeded. */
  Reply succeeded() {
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
