package io.taintwise.fact.derived.conditions;

import io.taintwise.fact.value.Ref;

/**
 * A node whose Ready condition is False or Unknown.
 *
 * @param key of the NoExecute taint that the status calls for
 * @param otherKey of the one that the other status would call for
 */
public record NodeFailure(Ref node, String status, String key, String otherKey) {}
