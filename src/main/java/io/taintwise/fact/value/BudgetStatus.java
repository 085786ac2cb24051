package io.taintwise.fact.value;

/**
 * What Kubernetes has counted for a disruption budget.
 *
 * @param outdated it was counted before the last change of the budget's spec
 */
public record BudgetStatus(long currentHealthy, long desiredHealthy, boolean outdated) {}
