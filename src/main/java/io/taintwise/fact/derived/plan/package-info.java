/** Facts that exist only while a plan is judged. */
@NullMarked
package io.taintwise.fact.derived.plan;

import org.jspecify.annotations.NullMarked;
