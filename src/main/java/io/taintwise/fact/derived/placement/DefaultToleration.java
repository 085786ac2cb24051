package io.taintwise.fact.derived.placement;

import io.taintwise.fact.object.Template;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Toleration;

/** Admission would append this toleration to the pods of a {@link Template}. */
public record DefaultToleration(Ref template, Toleration toleration, long seconds) {}
