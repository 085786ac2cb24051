/** Runs the {@code *.test.yaml} files. */
@NullMarked
package io.taintwise.authoring.testing;

import org.jspecify.annotations.NullMarked;
