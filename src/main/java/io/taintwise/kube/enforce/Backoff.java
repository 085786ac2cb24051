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
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private record Wait(Instant until, Duration pause) {}

  private final InstantSource clock;
  private final Map<K, Wait> waits = new HashMap<>();

  Backoff(InstantSource clock) {
    this.clock = clock;
  }

  boolean allows(K key) {
    return !clock.instant().isBefore(nextAt(key));
  }

  Instant nextAt(K key) {
    Wait wait = waits.get(key);
    return wait == null ? Instant.MIN : wait.until();
  }

  void backOff(K key) {
    Wait before = waits.get(key);
    rest(
        key,
        before == null
            ? FIRST_PAUSE
            : Collections.min(List.of(before.pause().multipliedBy(2), LONGEST_PAUSE)));
  }

  void rest(K key, Duration pause) {
    waits.put(key, new Wait(clock.instant().plus(pause), pause));
  }

  /** Forgets what is no longer called for. */
  void keepOnly(Set<K> keys) {
    waits.keySet().retainAll(keys);
  }
}
