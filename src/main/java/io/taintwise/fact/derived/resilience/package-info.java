/** Facts that exist only while failures are tried. */
@NullMarked
package io.taintwise.fact.derived.resilience;

import org.jspecify.annotations.NullMarked;
