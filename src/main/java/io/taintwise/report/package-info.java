/** Writes results and problems, as JSON, YAML or text, for every door. */
@NullMarked
package io.taintwise.report;

import org.jspecify.annotations.NullMarked;
