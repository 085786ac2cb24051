/** Turns proposed evictions into decisions, and counts them against caps. */
@NullMarked
package io.taintwise.engine.eviction;

import org.jspecify.annotations.NullMarked;
