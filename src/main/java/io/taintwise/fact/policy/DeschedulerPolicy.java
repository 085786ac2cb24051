package io.taintwise.fact.policy;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;
import org.jspecify.annotations.Nullable;

/** The top level of the descheduler's policy. A limit that is not set is null. */
public record DeschedulerPolicy(
    Ref ref,
    Selector nodeSelector,
    @Nullable Long maxPerNode,
    @Nullable Long maxPerNamespace,
    @Nullable Long maxTotal) {}
