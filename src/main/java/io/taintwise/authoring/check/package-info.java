/** Checks rules and policies without facts. */
@NullMarked
package io.taintwise.authoring.check;

import org.jspecify.annotations.NullMarked;
