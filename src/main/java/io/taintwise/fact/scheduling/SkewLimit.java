package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.TargetTest;
import io.taintwise.fact.value.TopologySpread;
import java.util.List;

/**
 * A pod may not land where its domain would have more than {@code maxSkew} pods above the emptiest.
 *
 * @param counted only the nodes that pass this, and have all the {@code keys}, are counted
 */
public record SkewLimit(
    PodToPlace subject, TopologySpread spread, TargetTest counted, List<String> keys, String words)
    implements Constraint {}
