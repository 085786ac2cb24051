/** The routes that read and write facts, decisions and rules. */
@NullMarked
package io.taintwise.http.fleet;

import org.jspecify.annotations.NullMarked;
