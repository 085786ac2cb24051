package io.taintwise.fact.policy;

import io.taintwise.fact.value.Selector;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A profile's DefaultEvictor arguments. The deprecated booleans appear in the two sets.
 *
 * @param priorityThreshold {@code priorityThreshold.value}, or null
 * @param priorityClass {@code priorityThreshold.name}, or empty
 * @param minPodAge null when not set
 */
public record Evictor(
    Selector selector,
    Selector namespaceSelector,
    boolean nodeFit,
    Selector nodeSelector,
    @Nullable Long priorityThreshold,
    String priorityClass,
    long minReplicas,
    @Nullable Duration minPodAge,
    String noEvictionPolicy,
    Set<String> defaultDisabled,
    Set<String> extraEnabled,
    List<String> protectedStorageClasses) {}
