package io.taintwise.fact.derived.plan;

import io.taintwise.fact.value.Ref;

/**
 * How many targets no taint and no barrier keeps a workload from.
 *
 * @param evicted the change that is being planned evicts it
 * @param others how many there are after the change, apart from those that it is being evicted from
 * @param hadNone it had no other target before the change either
 */
public record OpenTargets(Ref workload, boolean evicted, long others, boolean hadNone) {}
