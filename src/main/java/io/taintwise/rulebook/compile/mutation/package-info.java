/** Drops or negates single constraints of compiled rules, to see whether a test notices. */
@NullMarked
package io.taintwise.rulebook.compile.mutation;

import org.jspecify.annotations.NullMarked;
