/** What the rules in {@code scheduling/} match and state, to say where a workload can land. */
@NullMarked
package io.taintwise.fact.scheduling;

import org.jspecify.annotations.NullMarked;
