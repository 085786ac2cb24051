package io.taintwise.fact.derived.neighbours;

import io.taintwise.fact.value.RequiredCondition;

/** The node does not meet this condition of the rule. */
public record ReadinessUnmet(
    ReadinessChecked checked, RequiredCondition condition, String reason) {}
