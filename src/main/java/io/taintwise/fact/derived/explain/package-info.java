/** Facts that exist only while someone asks why. */
@NullMarked
package io.taintwise.fact.derived.explain;

import org.jspecify.annotations.NullMarked;
