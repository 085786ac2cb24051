package io.taintwise.fact.value;

/**
 * One of a pod's {@code topologySpreadConstraints}.
 *
 * @param required it says {@code DoNotSchedule}
 * @param honorsAffinity its {@code nodeAffinityPolicy} is not {@code Ignore}
 * @param honorsTaints its {@code nodeTaintsPolicy} is {@code Honor}
 */
public record TopologySpread(
    PodTerm term,
    long maxSkew,
    long minDomains,
    boolean required,
    boolean honorsAffinity,
    boolean honorsTaints) {}
