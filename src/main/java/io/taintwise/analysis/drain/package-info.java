/** In what order to drain targets, and what would get stuck. */
@NullMarked
package io.taintwise.analysis.drain;

import org.jspecify.annotations.NullMarked;
