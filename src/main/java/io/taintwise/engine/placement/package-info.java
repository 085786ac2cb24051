/** Spells out what the rules say about where workloads may go. */
@NullMarked
package io.taintwise.engine.placement;

import org.jspecify.annotations.NullMarked;
