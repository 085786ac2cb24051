package io.taintwise.fact.derived.neighbours;

import io.taintwise.fact.policy.NodeReadinessRule;
import io.taintwise.fact.value.Ref;

/** node-readiness-controller judges this node by this rule. */
public record ReadinessChecked(NodeReadinessRule rule, Ref node) {}
