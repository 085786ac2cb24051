/** A fleet that can be changed, run forward and put back. */
@NullMarked
package io.taintwise.simulation;

import org.jspecify.annotations.NullMarked;
