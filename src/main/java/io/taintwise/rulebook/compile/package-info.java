/**
 * Builds Drools' network from the typed tree. Drools matches and maintains truth; it parses and
 * compiles nothing.
 */
@NullMarked
package io.taintwise.rulebook.compile;

import org.jspecify.annotations.NullMarked;
