package io.taintwise.fact.object;

import io.taintwise.fact.policy.Schedule;
import java.time.Instant;

/**
 * The time of the evaluation. Compare it with a time, as in {@code exists Clock(now >= $at)}, or
 * test a window.
 */
public record Clock(Instant now) {
  /**
   * Whether it is within a weekly window, as in {@code within("Mon-Fri 09:00-17:00",
   * "Europe/Berlin")}. The days are optional, and a range may pass midnight.
   */
  public boolean within(String window, String timeZone) {
    return Schedule.of(window, timeZone).isOpen(now);
  }
}
