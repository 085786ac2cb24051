package io.taintwise.fact.derived.placement;

import io.taintwise.fact.object.Template;
import io.taintwise.fact.value.TolerationList;

/** The tolerations that a {@link Template}'s controller would give its pods, before admission. */
public record Drafted(Template template, TolerationList tolerations) {}
