package io.taintwise.fact.derived.placement;

import io.taintwise.fact.object.Template;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TolerationList;

/** The tolerations with which a {@link Template} would be placed. */
public record Planned(Ref template, TolerationList tolerations) {}
