/** Who runs under a NoExecute taint, and which toleration counts. */
@NullMarked
package io.taintwise.fact.derived.eviction;

import org.jspecify.annotations.NullMarked;
