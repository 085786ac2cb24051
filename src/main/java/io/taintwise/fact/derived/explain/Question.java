package io.taintwise.fact.derived.explain;

import io.taintwise.fact.object.Labelled;
import io.taintwise.fact.value.Ref;
import java.util.List;

/**
 * Someone asks why about this workload or target. There is such a fact only for the moment of
 * asking.
 *
 * @param targets those that the workload runs on, or the target itself
 */
public record Question(Labelled subject, List<Ref> targets) {}
