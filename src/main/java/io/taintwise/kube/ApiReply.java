package io.taintwise.kube;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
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

  /** {@code retryAfter} is that header's text. */
  ApiReply(Permission needed, int status, byte[] body, String retryAfter) {
    this.retryAfter =
        Duration.ofSeconds(
            retryAfter.matches("[0-9]{1,9}")
                ? Math.min(Long.parseLong(retryAfter), LONGEST_WAIT_SECONDS)
                : status == 429 ? 1 : 0);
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
