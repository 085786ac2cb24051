/** What operators and their tools watch: probes, metrics, the status and the console. */
@NullMarked
package io.taintwise.http.operations;

import org.jspecify.annotations.NullMarked;
