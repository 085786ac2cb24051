package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.ClusterSpread;
import org.jspecify.annotations.Nullable;

/**
 * A binding goes only to some of the clusters that it fits. Without this it goes to all.
 *
 * @param regions null to select by cluster alone
 */
public record ClusterSelection(
    BindingToPlace subject, ClusterSpread clusters, @Nullable ClusterSpread regions)
    implements Constraint {}
