/** Shows what a change would do, as a difference from today. */
@NullMarked
package io.taintwise.analysis.plan;

import org.jspecify.annotations.NullMarked;
