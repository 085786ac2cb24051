/** What an answer depends on and could not check, and what follows from that. */
@NullMarked
package io.taintwise.engine.doubt;

import org.jspecify.annotations.NullMarked;
