package io.taintwise.kube;

import static io.taintwise.problem.Refusal.Cause.UNAVAILABLE;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.kube.access.ResponseStream;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.Pattern;

/** An API server's answer to one request. */
public final class ApiReply {

  private static final long LONGEST_WAIT_SECONDS = 600;

  /** A webhook chooses its status and its words, but the API server always puts this first. */
  private static final Pattern WEBHOOK_DENIAL =
      Pattern.compile("admission webhook \".*\" denied the request");

  private final Permission needed;
  private final int status;
  private final byte[] body;
  private final Duration retryAfter;

  /** Reads the whole response, and closes it. */
  ApiReply(Permission needed, ResponseStream response) throws IOException {
    this.needed = needed;
    status = response.status();
    try (response) {
      body = response.readAllBytes();
    }
    String asked = response.header("Retry-After");
    long seconds = asked.matches("[0-9]{1,9}") ? Long.parseLong(asked) : status == 429 ? 1 : 0;
    retryAfter = Duration.ofSeconds(Math.min(seconds, LONGEST_WAIT_SECONDS));
  }

  public int status() {
    return status;
  }

  public byte[] body() {
    return body;
  }

  /** Whether the object is gone, or is no longer the one that the request was locked to. */
  public boolean isOutdated() {
    return status == 404 || status == 409;
  }

  /** How long the server asks us to wait; zero if it does not. */
  public Duration retryAfter() {
    return retryAfter;
  }

  /**
   * Whether the server is overloaded. A disruption budget, an admission webhook and the limit on
   * Events answer 429 too, but about this request only.
   */
  public boolean isThrottled() {
    if (status != 429 && (status != 503 || retryAfter.isZero())) {
      return false;
    }
    JsonNode refusal = json();
    return !needed.resource().equals("events")
        && !refusal.at("/details/causes").findValuesAsText("reason").contains("DisruptionBudget")
        && !WEBHOOK_DENIAL.matcher(refusal.path("message").asText()).lookingAt();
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
    if (status == 401) {
      throw new Refusal(UNAVAILABLE, "the API server does not accept the credentials");
    }
    String said = json().path("message").asText();
    boolean byRbac = status == 403 && (said.isEmpty() || said.contains(" cannot "));
    String trouble = byRbac ? needed.missing() : "cannot " + needed + ": status " + status;
    throw new Refusal(UNAVAILABLE, trouble + (said.isEmpty() ? "" : " (" + said + ")"));
  }
}
