/** The commands for writing rules. */
@NullMarked
package io.taintwise.cli.author;

import org.jspecify.annotations.NullMarked;
