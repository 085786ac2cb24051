/** Facts, a rule set and a time in; decisions out. It does no I/O. */
@NullMarked
package io.taintwise.engine;

import org.jspecify.annotations.NullMarked;
