/**
 * Finds what is well typed and still cannot mean what it says. What is certainly wrong is an error,
 * and the rest a warning.
 */
@NullMarked
package io.taintwise.rulebook.lint;

import org.jspecify.annotations.NullMarked;
