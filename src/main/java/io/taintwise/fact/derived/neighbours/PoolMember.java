package io.taintwise.fact.derived.neighbours;

import io.taintwise.fact.policy.NodePool;
import io.taintwise.fact.value.Ref;

/**
 * The node has this pool's label.
 *
 * @param registered Karpenter has set it up, and adds no taint of the pool any more
 */
public record PoolMember(NodePool pool, Ref node, boolean registered) {}
