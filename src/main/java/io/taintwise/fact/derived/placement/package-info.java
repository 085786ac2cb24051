/** What the rules in {@code placement/} conclude. */
@NullMarked
package io.taintwise.fact.derived.placement;

import org.jspecify.annotations.NullMarked;
