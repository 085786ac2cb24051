package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Resources;

/**
 * What a node has for all its pods together. Of several amounts for one resource, the least counts.
 * A resource that no supply lists is zero, and a node with no supply has no limit.
 */
public record Supply(Ref node, Resources amounts) {}
