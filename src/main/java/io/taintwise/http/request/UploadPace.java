package io.taintwise.http.request;

import io.taintwise.fact.value.Times;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Enforces a minimum upload rate. A request body may fall behind that rate by a limited time. */
final class UploadPace {
  private static final int LEAST_BYTES_A_SECOND = 64 << 10;

  private final Duration slack;
  private Duration left;

  UploadPace(Duration slack) {
    this.slack = slack;
    left = slack;
  }

  void received(int bytes) {
    left =
        Collections.min(
            List.of(slack, left.plus(Duration.ofSeconds(bytes).dividedBy(LEAST_BYTES_A_SECOND))));
  }

  /** False once the client is too far behind. */
  boolean waited(Duration time) {
    left = left.minus(time);
    return !left.isNegative();
  }

  Refusal refusal() {
    String message =
        "fell %s behind %s KiB a second, so nothing was changed; --body-timeout sets that time"
            .formatted(Times.written(slack), LEAST_BYTES_A_SECOND >> 10);
    return new Refusal(Refusal.Cause.TOO_SLOW, Problem.at(RequestBodies.SOURCE, 0, message));
  }
}
