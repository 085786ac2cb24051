package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.ClusterSelector;

/** Under the static strategy, these clusters have at least this weight. */
public record ClusterWeight(BindingToPlace subject, ClusterSelector clusters, long weight)
    implements Constraint {}
