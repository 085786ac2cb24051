/** What other rules would have made of the past. */
@NullMarked
package io.taintwise.analysis.replay;

import org.jspecify.annotations.NullMarked;
