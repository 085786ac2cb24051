/** Parses and compiles rule files with Drools, and words its errors for authors. */
@NullMarked
package io.taintwise.rulebook.compile;

import org.jspecify.annotations.NullMarked;
