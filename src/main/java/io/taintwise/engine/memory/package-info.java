/** What is carried over from one decision to the next. */
@NullMarked
package io.taintwise.engine.memory;

import org.jspecify.annotations.NullMarked;
