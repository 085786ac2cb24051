/** What the rules in {@code conditions/} conclude about nodes and zones. */
@NullMarked
package io.taintwise.fact.derived.conditions;

import org.jspecify.annotations.NullMarked;
