/**
 * Looks up the names in a parsed rule, checks its types, and refuses all that the language does not
 * have.
 */
@NullMarked
package io.taintwise.rulebook.check;

import org.jspecify.annotations.NullMarked;
