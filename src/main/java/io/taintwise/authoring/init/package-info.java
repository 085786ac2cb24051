/** Writes the files that an author starts from. */
@NullMarked
package io.taintwise.authoring.init;

import org.jspecify.annotations.NullMarked;
