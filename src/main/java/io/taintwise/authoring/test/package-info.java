/** Runs the {@code *.test.yaml} files. */
@NullMarked
package io.taintwise.authoring.test;

import org.jspecify.annotations.NullMarked;
