/** The options that several commands share. */
@NullMarked
package io.taintwise.cli.options;

import org.jspecify.annotations.NullMarked;
