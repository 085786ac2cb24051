/** Reads the patterns and expressions of a rule file, even one that is half written. */
@NullMarked
package io.taintwise.rulebook.syntax;

import org.jspecify.annotations.NullMarked;
