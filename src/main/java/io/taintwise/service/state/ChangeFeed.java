package io.taintwise.service.state;

import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.simulation.FleetUpdate;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Collects what a fleet commits, so that a simulation can catch up with it later. Only the latest
 * state of each object is kept.
 */
public final class ChangeFeed implements AutoCloseable {
  private final Set<ChangeFeed> open;
  private Map<Ref, Optional<ManifestObject>> objects = new HashMap<>();
  private Map<Memory.Key, Optional<Remembered>> memory = new HashMap<>();
  private Instant now;

  /** It is among {@code open} until it is closed. */
  ChangeFeed(Set<ChangeFeed> open, Instant now) {
    this.open = open;
    this.now = now;
  }

  synchronized void add(FleetUpdate update) {
    objects.putAll(update.objects());
    memory.putAll(update.memory());
    now = update.now();
  }

  /** All that has changed since the last call. */
  public synchronized FleetUpdate take() {
    FleetUpdate update = new FleetUpdate(objects, memory, now);
    objects = new HashMap<>();
    memory = new HashMap<>();
    return update;
  }

  @Override
  public void close() {
    open.remove(this);
  }
}
