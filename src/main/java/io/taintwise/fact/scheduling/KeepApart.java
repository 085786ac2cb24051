package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.PodTerm;

/**
 * A pod may not land near the pods of this term.
 *
 * @param sameNodeOnly as the descheduler has it: a pod is near only on the node itself, if that has
 *     the term's key, and one of the same name does not count
 */
public record KeepApart(PodToPlace subject, PodTerm term, boolean sameNodeOnly, String words)
    implements Constraint {}
