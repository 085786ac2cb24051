package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.TargetTest;

/** A template makes one pod for each node that passes this test and whose taints it tolerates. */
public record OnEveryNode(PodToPlace subject, TargetTest nodes) implements Constraint {}
