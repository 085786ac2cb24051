package io.taintwise.simulation;

import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * What has changed in a fleet since a simulation last caught up with it. An empty value stands for
 * an object or entry that was removed.
 *
 * @param now the time of the fleet's last decision
 */
public record FleetUpdate(
    Map<Ref, Optional<ManifestObject>> objects,
    Map<Memory.Key, Optional<Remembered>> memory,
    Instant now) {}
