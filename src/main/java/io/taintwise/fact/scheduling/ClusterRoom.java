package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.Ref;

/**
 * So many more replicas of this size fit on this cluster. Of several such facts the least counts,
 * and with none there is no limit.
 */
public record ClusterRoom(ReplicaSize size, Ref cluster, long replicas) {}
