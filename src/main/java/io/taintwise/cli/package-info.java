/** The command line. Only {@code serve} boots Quarkus. */
@NullMarked
package io.taintwise.cli;

import org.jspecify.annotations.NullMarked;
