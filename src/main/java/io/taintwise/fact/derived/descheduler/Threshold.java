package io.taintwise.fact.derived.descheduler;

import io.taintwise.fact.policy.DeschedulerProfile;

/**
 * The priority from which a profile protects pods. A profile whose PriorityClass is missing has
 * none.
 */
public record Threshold(DeschedulerProfile profile, long priority) {}
