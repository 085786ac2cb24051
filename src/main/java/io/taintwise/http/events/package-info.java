/** The event log, as pages and as a stream. */
@NullMarked
package io.taintwise.http.events;

import org.jspecify.annotations.NullMarked;
