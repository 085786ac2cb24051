package io.taintwise.fact.derived.conditions;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import java.time.Duration;

/**
 * With {@code --enforce}, this taint is written no sooner than {@code pause} after the last of its
 * group.
 */
public record TaintPace(Ref target, Taint identity, String group, Duration pause) {}
