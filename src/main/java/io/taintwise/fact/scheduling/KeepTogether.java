package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.PodTerm;
import java.util.List;

/**
 * A pod must land near a pod that matches all these terms, unless it is the first such pod itself.
 */
public record KeepTogether(PodToPlace subject, List<PodTerm> terms, String words)
    implements Constraint {}
