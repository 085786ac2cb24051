/** The standing service's state: its facts, store, clock, event log and reloads. */
@NullMarked
package io.taintwise.fleet;

import org.jspecify.annotations.NullMarked;
