/** The commands that copy a store. */
@NullMarked
package io.taintwise.cli.store;

import org.jspecify.annotations.NullMarked;
