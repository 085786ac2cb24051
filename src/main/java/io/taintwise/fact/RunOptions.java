package io.taintwise.fact;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How this evaluation was asked for.
 *
 * @param partial the input is only part of a fleet, so counting its nodes means nothing
 * @param descheduleInterval how long the descheduler's limits count; null in a one-shot evaluation
 */
public record RunOptions(boolean partial, @Nullable Duration descheduleInterval) {
  public static RunOptions oneShot(boolean partial) {
    return new RunOptions(partial, null);
  }
}
