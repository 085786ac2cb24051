/** What the rules in {@code taint-policy/} conclude. */
@NullMarked
package io.taintwise.fact.derived.taintpolicy;

import org.jspecify.annotations.NullMarked;
