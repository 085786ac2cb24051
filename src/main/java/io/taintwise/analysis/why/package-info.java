/** Explains a workload or a target from what the rules matched. */
@NullMarked
package io.taintwise.analysis.why;

import org.jspecify.annotations.NullMarked;
