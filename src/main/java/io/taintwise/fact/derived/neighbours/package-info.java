/** Steps of the rules about other controllers that taint nodes. */
@NullMarked
package io.taintwise.fact.derived.neighbours;

import org.jspecify.annotations.NullMarked;
