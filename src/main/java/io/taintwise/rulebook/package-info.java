/** Turns rule and policy files into a compiled, versioned rule set. */
@NullMarked
package io.taintwise.rulebook;

import org.jspecify.annotations.NullMarked;
