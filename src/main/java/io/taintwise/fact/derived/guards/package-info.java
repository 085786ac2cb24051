/** What the rules in {@code guards/} conclude. */
@NullMarked
package io.taintwise.fact.derived.guards;

import org.jspecify.annotations.NullMarked;
