/** The facts held and their decisions, and the ways to write, read and question them. */
@NullMarked
package io.taintwise.service.state;

import org.jspecify.annotations.NullMarked;
