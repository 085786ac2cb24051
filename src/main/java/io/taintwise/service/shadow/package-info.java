/** A second rule set that decides beside the real one. */
@NullMarked
package io.taintwise.service.shadow;

import org.jspecify.annotations.NullMarked;
