/** Shows what a change would do, as a difference from today. */
@NullMarked
package io.taintwise.authoring.plan;

import org.jspecify.annotations.NullMarked;
