/** Writes results and problems, as JSON, YAML or text, for the commands and the routes. */
@NullMarked
package io.taintwise.report;

import org.jspecify.annotations.NullMarked;
