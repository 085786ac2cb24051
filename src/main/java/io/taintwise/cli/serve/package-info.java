/** The command that runs the service, and its options. */
@NullMarked
package io.taintwise.cli.serve;

import org.jspecify.annotations.NullMarked;
