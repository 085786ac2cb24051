package io.taintwise.fact.policy;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How this evaluation was asked for. There is always exactly one.
 *
 * @param partial the input is only part of a fleet, so counting its nodes means nothing
 * @param descheduleInterval how long the descheduler's limits count; null in a one-shot evaluation
 * @param maxFactAge how long a target may go unsent before its evictions are held; null for no
 *     limit
 * @param enforced what {@code --enforce} names; empty when nothing is carried out
 */
public record RunOptions(
    boolean partial,
    @Nullable Duration descheduleInterval,
    @Nullable Duration maxFactAge,
    List<String> enforced) {
  public static final Duration USUAL_DESCHEDULE_INTERVAL = Duration.ofMinutes(5);

  public static RunOptions oneShot(boolean partial) {
    return new RunOptions(partial, null, null, List.of());
  }
}
