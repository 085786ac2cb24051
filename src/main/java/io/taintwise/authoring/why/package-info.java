/** Explains a workload or a target from what the rules matched. */
@NullMarked
package io.taintwise.authoring.why;

import org.jspecify.annotations.NullMarked;
