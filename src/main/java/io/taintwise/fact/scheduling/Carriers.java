package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.TargetSet;

/** The targets that carry a PreferNoSchedule or NoExecute taint. */
public record Carriers(Taint taint, TargetSet targets) {}
