package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.AffinityGroup;

/**
 * Karmada tries this group of clusters for a binding. Groups are tried in order, until one takes
 * it.
 */
public record AffinityTry(BindingToPlace subject, AffinityGroup group, String words)
    implements Constraint {}
