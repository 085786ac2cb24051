package io.taintwise.kube.enforce;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Spaces out the attempts at one thing: ever more slowly while they fail. For one thread. */
final class Backoff<K> {
  private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(10);

  private record Wait(Instant until, Duration pause) {}

  private final InstantSource clock;
  private final Duration firstPause;
  private final Duration longestPause;
  private final Map<K, Wait> waits = new HashMap<>();

  Backoff(InstantSource clock, Duration firstPause, Duration longestPause) {
    this.clock = clock;
    this.firstPause = firstPause;
    this.longestPause = longestPause;
  }

  /** For writes that fail. */
  Backoff(InstantSource clock) {
    this(clock, Duration.ofSeconds(1), Duration.ofSeconds(30));
  }

  boolean allows(K key) {
    return !clock.instant().isBefore(nextAt(key));
  }

  /** {@link Instant#MIN} for what has not been tried lately. */
  Instant nextAt(K key) {
    Wait wait = waits.get(key);
    return wait == null ? Instant.MIN : wait.until();
  }

  void backOff(K key) {
    Wait before = waits.get(key);
    Duration doubled = before == null ? firstPause : before.pause().multipliedBy(2);
    rest(key, Collections.min(List.of(doubled, longestPause)));
  }

  void rest(K key, Duration pause) {
    waits.put(key, new Wait(clock.instant().plus(pause), pause));
  }

  void restAtLeast(K key, Duration pause) {
    if (clock.instant().plus(pause).isAfter(nextAt(key))) {
      rest(key, pause);
    }
  }

  /** Forgets what is no longer called for. */
  void keepOnly(Set<K> keys) {
    waits.keySet().retainAll(keys);
  }

  /** Forgets what has long been allowed again, and was not tried. */
  void forgetOld() {
    Instant horizon = clock.instant().minus(FORGOTTEN_AFTER);
    waits.values().removeIf(wait -> wait.until().isBefore(horizon));
  }
}
