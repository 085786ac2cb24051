package io.taintwise.fact.outcome;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.value.Ref;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Counts one {@link Eviction} against a limit. Caps of one name share one count, and evictions get
 * places by deadline and then by reference; the rest are held. Make one with {@code Cap.of}.
 *
 * @param name says what is counted, such as "maxNoOfPodsToEvictPerNode on Node/a"
 * @param per how long an eviction stays counted; null for as long as {@code version} stays the same
 * @param source the object that sets the limit, if that is not the policy. Places go when it does.
 */
public record Cap(
    Eviction eviction,
    String name,
    long limit,
    @Nullable Duration per,
    String version,
    String by,
    @Nullable Ref policy,
    @Nullable Ref source)
    implements Restraint {
  public static Cap of(Eviction eviction, String name, long limit) {
    return new Cap(
        requireNonNull(eviction), requireNonNull(name), limit, null, "", "taintwise", null, null);
  }

  public Cap every(@Nullable Duration period) {
    return new Cap(eviction, name, limit, period, version, by, policy, source);
  }

  public Cap asOf(String current) {
    return new Cap(eviction, name, limit, per, current, by, policy, source);
  }

  public Cap decidedBy(String controller) {
    return new Cap(eviction, name, limit, per, version, controller, policy, source);
  }

  public Cap under(Ref owner) {
    return new Cap(eviction, name, limit, per, version, by, owner, source);
  }

  public Cap setBy(Ref object) {
    return new Cap(eviction, name, limit, per, version, by, policy, object);
  }
}
