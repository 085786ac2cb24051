/** Finds rules that compile, but cannot do what their author meant. */
@NullMarked
package io.taintwise.rulebook.lint;

import org.jspecify.annotations.NullMarked;
