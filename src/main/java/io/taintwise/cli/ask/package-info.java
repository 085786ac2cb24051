/** The commands that ask about a fleet. */
@NullMarked
package io.taintwise.cli.ask;

import org.jspecify.annotations.NullMarked;
