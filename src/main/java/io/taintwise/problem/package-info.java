/** How every part of taintwise says what went wrong, and where. */
@NullMarked
package io.taintwise.problem;

import org.jspecify.annotations.NullMarked;
