package io.taintwise.fact;

import java.util.List;
import java.util.Map;

/**
 * A workload that is not yet placed: a Deployment, StatefulSet, DaemonSet, Job, CronJob,
 * PropagationPolicy or ClusterPropagationPolicy. Its metadata is the object's own.
 *
 * @param tolerations as written; {@link Planned} has those that count
 */
public record Template(
    Ref ref,
    Map<String, String> labels,
    Map<String, String> annotations,
    List<Owner> owners,
    TolerationList tolerations,
    boolean hostNetwork)
    implements Workload {}
