package io.taintwise.fact.derived.eviction;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;

/**
 * This pod's replacement may land on the node that evicts it, and would be evicted again after so
 * many seconds.
 */
public record EvictionLoop(Pod pod, Ref node, Taint taint, long seconds) {}
