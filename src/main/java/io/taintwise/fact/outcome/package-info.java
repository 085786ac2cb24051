/** What a rule can state to bring about a decision. */
@NullMarked
package io.taintwise.fact.outcome;

import org.jspecify.annotations.NullMarked;
