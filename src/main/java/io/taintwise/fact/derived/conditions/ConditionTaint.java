package io.taintwise.fact.derived.conditions;

/**
 * A row of the table of node conditions: this status calls for a NoSchedule taint with this key.
 */
public record ConditionTaint(String type, String status, String key) {}
