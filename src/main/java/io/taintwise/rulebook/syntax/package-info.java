/** Parses the text of a rule file. Nothing else reads that text. */
@NullMarked
package io.taintwise.rulebook.syntax;

import org.jspecify.annotations.NullMarked;
