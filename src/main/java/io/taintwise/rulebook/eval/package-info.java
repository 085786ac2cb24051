/**
 * Gives the typed tree its meaning: works out values, and has the functions that rules may call.
 */
@NullMarked
package io.taintwise.rulebook.eval;

import org.jspecify.annotations.NullMarked;
