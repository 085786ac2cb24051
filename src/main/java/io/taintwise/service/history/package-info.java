/** Reads the past out of the store. */
@NullMarked
package io.taintwise.service.history;

import org.jspecify.annotations.NullMarked;
