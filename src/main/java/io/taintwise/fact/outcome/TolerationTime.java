package io.taintwise.fact.outcome;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.derived.eviction.Exposed;
import java.time.Duration;
import java.time.Instant;

/**
 * Gives an {@link Exposed} workload this long under its taint, in place of its {@code
 * tolerationSeconds}. It changes nothing where no toleration has a time limit. Of several, the
 * longest counts. Make one with {@code TolerationTime.of}.
 */
public record TolerationTime(Exposed exposed, Duration length, String reason) {
  public static TolerationTime of(Exposed exposed, Duration length, String reason) {
    return new TolerationTime(
        requireNonNull(exposed),
        requireNonNull(length, "a toleration time needs a length"),
        requireNonNull(reason));
  }

  public Instant deadline() {
    return exposed.since().plus(length);
  }
}
