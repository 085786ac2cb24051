package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.Resources;
import org.jspecify.annotations.Nullable;

/**
 * What one replica of a binding that is being placed asks for.
 *
 * @param requests null when it has no {@code replicaRequirements}
 */
public record ReplicaSize(@Nullable Resources requests) {}
