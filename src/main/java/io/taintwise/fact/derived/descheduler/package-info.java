/** What the rules in {@code descheduler/} conclude. */
@NullMarked
package io.taintwise.fact.derived.descheduler;

import org.jspecify.annotations.NullMarked;
