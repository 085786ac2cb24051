package io.taintwise.fact.derived.plan;

import io.taintwise.fact.object.Workload;

/**
 * Asks which application a workload belongs to. It stands for all those with its namespace,
 * controller and labels.
 */
public record Sample(Workload workload) {}
